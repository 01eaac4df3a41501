"""Makes accounts and hands out their codes: all of it, or none."""

import csv
import sys
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

from msgspec import Struct

from grader.errors import GradeError
from grader.files.database import Database
from grader.files.reading import shown
from grader.files.writing import sole_writer
from grader.grading import people_in
from grader.plugins.server.roster.naming import account_named
from grader.plugins.server.stored.accounts import Account, Accounts
from grader.text import plural


class Invitation(Struct, frozen=True):
    """It is for some `names`, or for the teams of a `roster`."""

    names: Sequence[str]
    roster: Path | None
    jury: bool
    renew: bool
    slips: Path | None
    url: str


def invite(invitation: Invitation, database: Database) -> list[str]:
    """Print the codes. Returns the notices."""
    root, accounts = database.root, Accounts(database)
    names, notices = _accounts_meant(invitation, accounts.all(), root)
    new, renewed = ([], names) if invitation.renew else (names, [])
    with sole_writer(root), ExitStack() as undo:
        if invitation.roster:
            from grader.plugins.server.roster.importing import import_roster  # slow to import

            imported = import_roster(invitation.roster, root, accounts.all(), undo)
            known, notices = {each.name for each in accounts.all()}, imported.notices
            new = [who for who in imported.ids if who not in known]
            renewed = [who for who in imported.ids if who in known and invitation.renew]
        # Only hashes are kept, so the accounts count only once their codes have been handed out.
        with database.writing():
            codes = accounts.renew(renewed) | accounts.create(new, jury=invitation.jury)
            if not codes:
                notices.append("Every team has its code already. For new ones, add --renew.")
            elif invitation.slips:
                by_name = {each.name: each for each in accounts.all()}
                by_account = {by_name[name]: code for name, code in codes.items()}
                notices += _slips(invitation.slips, invitation.url, root, by_account, undo)
            for each in accounts.all():
                if each.disabled and each.name in codes:
                    notices.append(
                        f"{each.name} is disabled, until the jury enables it on its page."
                    )
            _print(codes)
        undo.pop_all()
    return notices


def _accounts_meant(
    invitation: Invitation, accounts: Sequence[Account], root: Path
) -> tuple[list[str], list[str]]:
    """The name of each account, and a notice of each that was given by its team's shown name."""
    is_for_teams = invitation.names and not invitation.jury
    people = people_in(root) if is_for_teams else {}
    meant = [account_named(name, people, accounts) for name in invitation.names]
    pairs = zip(invitation.names, meant, strict=True)
    return meant, [
        f"{name} is the team in submissions/{who}." for name, who in pairs if name != who
    ]


def _slips(
    wanted: Path, url: str, root: Path, codes: dict[Account, str], undo: ExitStack
) -> list[str]:
    from grader.plugins.server.roster.slips import slips_file, write_slips  # slow to import

    path = slips_file(wanted, root)
    write_slips(path, root, url, codes, undo)
    kept = [f"{shown(wanted)} is there already, and is left as it is."] if path != wanted else []
    return [*kept, f"Wrote {plural(len(codes), 'slip')}. Open {shown(path)} in a browser to print."]


def _print(codes: dict[str, str]) -> None:
    """No name starts like a formula, so a spreadsheet takes each as text."""
    rows = [("contestant", "code"), *codes.items()]
    try:
        csv.writer(sys.stdout, lineterminator="\n").writerows(rows)
        sys.stdout.flush()
    except OSError as error:
        raise GradeError(f"the codes cannot be printed: {error.strerror}") from error
