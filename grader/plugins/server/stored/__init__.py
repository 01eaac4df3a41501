"""What the server keeps on disk: accounts and messages in SQLite, and entries in the folder."""
