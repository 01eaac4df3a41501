"""Accounts, their codes, and who is signed in. Only hashes of codes and tokens are stored."""

import hashlib
import re
import secrets
import time
from collections.abc import Sequence

from msgspec import Struct

from grader.errors import GradeError
from grader.files.database import Database
from grader.files.reading import is_litter, listing, subfolder
from grader.text import printable

SESSION_SECONDS = 24 * 60 * 60
_MOST_SESSIONS = 20  # for each account
_LONGEST_NAME = 60  # at four bytes a character, it still names a folder
# No two of these look alike. Thirty of them make 148 bits, which need no slow hash.
_LETTERS, _GROUPS, _GROUP_SIZE = "23456789abcdefghjkmnpqrstuvwxyz", 6, 5


class Account(Struct, frozen=True):
    """A contestant's `name` is that of their folder in `submissions/`."""

    name: str
    jury: bool
    disabled: bool = False

    @property
    def contestant(self) -> str | None:
        """Their folder, which a member of the jury lacks."""
        return None if self.jury else self.name


class Accounts:
    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self) -> list[Account]:
        return self._found("FROM accounts ORDER BY jury, name")

    def create(self, names: Sequence[str], *, jury: bool = False) -> dict[str, str]:
        """Each name with its code. If any is refused, no account is made."""
        codes = {}
        folders = {each.name for each in listing(subfolder(self._database.root, "submissions"))}
        spellings = {name.casefold(): name for name in folders}
        with self._database.writing() as database:
            taken = {each.name.casefold() for each in self.all()}
            for name in names:
                spelt = name if name in folders else spellings.get(name.casefold(), name)
                try:
                    check_name(name, spelt)
                except ValueError as error:
                    raise GradeError(str(error)) from error
                if name.casefold() in taken:
                    raise GradeError(f"{name} has an account already, and can be given a new code")
                taken.add(name.casefold())
                codes[name] = _new_code()
                database.execute(
                    "INSERT INTO accounts (name, code_hash, jury) VALUES (?, ?, ?)",
                    (name, _code_hash(codes[name]), jury),
                )
        return codes

    def renew(self, names: Sequence[str]) -> dict[str, str]:
        """New codes. The old ones stop working, and whoever used them is signed out."""
        codes = {name: _new_code() for name in names}
        with self._database.writing() as database:
            known = {each.name for each in self.all()}
            for name, code in codes.items():
                if name not in known:
                    raise GradeError(f"{printable(name)} has no account")
                update = "UPDATE accounts SET code_hash = ? WHERE name = ?"
                database.execute(update, (_code_hash(code), name))
                database.execute("DELETE FROM sessions WHERE name = ?", (name,))
        return codes

    def set_disabled(self, name: str, disabled: bool) -> None:
        """Whoever is signed in to it is signed out. Its code works again once it is enabled."""
        with self._database.writing() as database:
            database.execute("UPDATE accounts SET disabled = ? WHERE name = ?", (disabled, name))
            if disabled:
                database.execute("DELETE FROM sessions WHERE name = ?", (name,))

    def code_mark(self, name: str) -> str:
        """Changes with an account's code, and tells nothing of that."""
        rows = self._database.rows("SELECT code_hash FROM accounts WHERE name = ?", name)
        return _hash(repr(rows))[:16]

    def by_name(self, name: str) -> Account | None:
        return next(iter(self._found("FROM accounts WHERE name = ?", name)), None)

    def by_code(self, code: str) -> Account | None:
        return next(iter(self._found("FROM accounts WHERE code_hash = ?", _code_hash(code))), None)

    def by_token(self, token: str) -> Account | None:
        source = """FROM accounts JOIN sessions USING (name)
            WHERE token_hash = ? AND expires > ? AND NOT disabled"""
        return next(iter(self._found(source, _hash(token), time.time())), None)

    def sign_in(self, name: str) -> str:
        """The token of a new session."""
        token, now = new_token(), time.time()
        with self._database.writing() as database:
            database.execute(
                "INSERT INTO sessions VALUES (?, ?, ?, 0)",
                (_hash(token), name, now + SESSION_SECONDS),
            )
            database.execute(
                """DELETE FROM sessions WHERE expires < ? OR token_hash IN (SELECT token_hash
                    FROM sessions WHERE name = ? ORDER BY expires DESC LIMIT -1 OFFSET ?)""",
                (now, name, _MOST_SESSIONS),
            )
        return token

    def sign_out(self, token: str) -> None:
        with self._database.writing() as database:
            database.execute("DELETE FROM sessions WHERE token_hash = ?", (_hash(token),))

    def read_until(self, token: str) -> float:
        """The time of the last message that was read in this session. Teammates have their own."""
        query = "SELECT coalesce(max(read_until), 0) FROM sessions WHERE token_hash = ?"
        return float(self._database.rows(query, _hash(token))[0][0])

    def mark_read(self, token: str, until: float) -> None:
        with self._database.writing() as database:
            update = "UPDATE sessions SET read_until = ? WHERE token_hash = ?"
            database.execute(update, (until, _hash(token)))

    def _found(self, source: str, *values: object) -> list[Account]:
        rows = self._database.rows(f"SELECT name, jury, disabled {source}", *values)
        return [Account(name, bool(jury), bool(disabled)) for name, jury, disabled in rows]


def new_token() -> str:
    return secrets.token_urlsafe(32)


def check_name(name: str, folder: str) -> None:
    """Raises ValueError if no account can have it. `folder` is its spelling in `submissions/`."""
    if name != folder:
        raise ValueError(f"submissions/ has a folder {folder}; spell {name} so, or pick another")
    fit = name[:1].isalnum() and name == printable(name).strip() and len(name) <= _LONGEST_NAME
    if not fit or "/" in name or "\\" in name or is_litter(name.lower()):
        raise ValueError(
            f"{name!r} cannot name a folder in submissions/; start with a letter or a digit, "
            f"use no slash, and keep to {_LONGEST_NAME} characters"
        )


def _new_code() -> str:
    groups = ("".join(secrets.choice(_LETTERS) for _ in range(_GROUP_SIZE)) for _ in range(_GROUPS))
    return "-".join(groups)


def _code_hash(code: str) -> str:
    """A code may be typed in either case, and with or without its dashes."""
    return _hash(re.sub(r"[\s-]", "", code).lower())


def _hash(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
