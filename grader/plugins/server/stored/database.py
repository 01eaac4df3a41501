"""`server.db`, which holds the accounts, the messages, the receipts and who decided what."""

from pathlib import Path

from grader.files.database import Database, Schema

SCHEMA = Schema(
    "server.db",
    (
        (
            """CREATE TABLE accounts (
                name TEXT PRIMARY KEY, code_hash TEXT NOT NULL UNIQUE, jury INTEGER NOT NULL,
                read_until REAL NOT NULL DEFAULT 0)""",
            """CREATE TABLE sessions (
                token_hash TEXT PRIMARY KEY, name TEXT NOT NULL, expires REAL NOT NULL)""",
            """CREATE TABLE messages (
                id INTEGER PRIMARY KEY, author TEXT NOT NULL, event TEXT, question TEXT,
                asked REAL NOT NULL, answer TEXT, answered REAL,
                public INTEGER NOT NULL DEFAULT 0)""",
        ),
        (
            """CREATE TABLE receipts (
                name TEXT NOT NULL, token TEXT NOT NULL, event TEXT NOT NULL,
                received INTEGER NOT NULL, sha256 TEXT NOT NULL)""",
            "CREATE INDEX receipts_by_token ON receipts (name, token)",
        ),
        (
            "ALTER TABLE accounts ADD disabled INTEGER NOT NULL DEFAULT 0",
            # The account's own column stays unused, since SQLite drops one only from 3.35 on.
            "ALTER TABLE sessions ADD read_until REAL NOT NULL DEFAULT 0",
            """UPDATE sessions SET read_until =
                coalesce((SELECT read_until FROM accounts WHERE name = sessions.name), 0)""",
            "ALTER TABLE messages ADD recipient TEXT",
            "ALTER TABLE messages ADD judge TEXT NOT NULL DEFAULT ''",
            "ALTER TABLE messages ADD reworded TEXT",
            "ALTER TABLE messages ADD withdrawn INTEGER NOT NULL DEFAULT 0",
            "ALTER TABLE messages ADD revision INTEGER NOT NULL DEFAULT 0",
            "UPDATE messages SET revision = 1 WHERE answer IS NOT NULL",
            "UPDATE messages SET judge = author WHERE question IS NULL",
            """CREATE TABLE decided (
                subject TEXT NOT NULL, was TEXT NOT NULL, author TEXT NOT NULL,
                PRIMARY KEY (subject, was))""",
        ),
    ),
    if_damaged="Put a backup in its place.",
    mode=0o600,
)


def open_database(root: Path) -> Database:
    return Database(root, SCHEMA)
