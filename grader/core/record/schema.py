"""The tables of `record.db`."""

from grader.files.database import Schema

_FIRST = (
    # `kept` is zlib over MessagePack. For each case, the earliest row of a key counts.
    """CREATE TABLE outcomes (
        id INTEGER PRIMARY KEY AUTOINCREMENT, key BLOB NOT NULL, stamp INTEGER NOT NULL,
        kept BLOB NOT NULL)""",
    "CREATE INDEX outcomes_by_key ON outcomes (key)",
    """CREATE TABLE stamps (
        id INTEGER PRIMARY KEY, grader TEXT NOT NULL, machine TEXT NOT NULL,
        UNIQUE (grader, machine))""",
    """CREATE TABLE proposed (
        key BLOB PRIMARY KEY, basis BLOB NOT NULL, stamp INTEGER NOT NULL, kept BLOB NOT NULL)""",
    "CREATE TABLE answers (question BLOB PRIMARY KEY, answered BLOB NOT NULL) WITHOUT ROWID",
    """CREATE TABLE marks (
        file TEXT PRIMARY KEY, contestant TEXT NOT NULL, event TEXT NOT NULL,
        verdict TEXT NOT NULL, points NUMERIC NOT NULL) WITHOUT ROWID""",
    """CREATE TABLE facts (
        subject TEXT PRIMARY KEY, contestant TEXT NOT NULL, event TEXT NOT NULL,
        text TEXT NOT NULL, digest BLOB NOT NULL) WITHOUT ROWID""",
    "CREATE TABLE log (id INTEGER PRIMARY KEY, act BLOB NOT NULL)",
    """CREATE TABLE waiting (
        kind TEXT PRIMARY KEY, id TEXT NOT NULL, act BLOB NOT NULL, basis BLOB NOT NULL)""",
    """CREATE TABLE approvals (
        id INTEGER PRIMARY KEY AUTOINCREMENT, waiting TEXT NOT NULL, author TEXT NOT NULL,
        answer BLOB)""",
    "CREATE TABLE served (since TEXT NOT NULL)",
)

SCHEMA = Schema(
    "record.db",
    [_FIRST],
    if_damaged=(
        "Put a backup in its place. If there is none, move it aside: every entry is then judged "
        "anew, and verdicts may change."
    ),
)
