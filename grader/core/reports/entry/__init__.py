"""What a reader is told about one entry: its verdict, and the cases that it failed."""
