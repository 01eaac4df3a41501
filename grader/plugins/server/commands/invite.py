"""`grade invite`."""

import csv
import sys
from contextlib import closing

import click

from grader.commands import Audience, contest_option, contest_root
from grader.errors import GradeError


@Audience.ORGANISERS.command(
    "invite", epilog="\b\nExample:\n  grade invite team-1 team-2 > codes.csv"
)
@click.argument("names", metavar="NAME...", nargs=-1, required=True)
@click.option("--jury", is_flag=True, help="Make accounts that see everything, and do not enter.")
@click.option("--renew", is_flag=True, help="Give new codes to accounts that exist.")
@contest_option()
def command(names: tuple[str, ...], jury: bool, renew: bool) -> None:
    """Make accounts for the server, and print their codes as CSV.

    A contestant's NAME is that of their folder in submissions/. Codes are shown only this once.
    """
    from grader.files.database import StorageError
    from grader.plugins.server.stored.accounts import Accounts
    from grader.plugins.server.stored.database import SCHEMA, open_database

    if jury and renew:
        raise click.UsageError("--renew leaves an account what it is; leave out --jury")
    with closing(open_database(contest_root())) as database:
        accounts = Accounts(database)
        try:
            codes = accounts.renew(names) if renew else accounts.create(names, jury=jury)
        except GradeError as error:
            file = "" if isinstance(error, StorageError) else f"{SCHEMA.file}: "
            raise GradeError(f"{file}{error}; nothing was changed") from error
    csv.writer(sys.stdout, lineterminator="\n").writerows([("contestant", "code"), *codes.items()])
