"""`grade invite`."""

import re
import shlex
from contextlib import closing
from pathlib import Path

import click

from grader.commands import Audience, contest_option, contest_root, notify
from grader.errors import GradeError

_EXAMPLES = """\b
Examples:
  grade invite team-1 team-2 > codes.csv
  grade invite --from teams.xlsx --slips slips.html --url https://example.org"""
_ADDRESS = re.compile(r"https?://([\w.-]+|\[[\da-f:]+\])(:\d{1,5})?(/[!-~]*)?", re.IGNORECASE)
_THIS_MACHINE = re.compile(r"localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\]", re.IGNORECASE)


@Audience.ORGANISERS.command("invite", epilog=_EXAMPLES)
@click.argument("names", metavar="[NAME]...", nargs=-1)
@click.option(
    "--from",
    "roster",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    metavar="FILE",
    help="Take the teams from a spreadsheet: CSV, TSV or xlsx.",
)
@click.option(
    "--slips",
    type=click.Path(dir_okay=False, readable=False, path_type=Path),
    metavar="FILE",
    help="Also write the codes as a page of slips to print.",
)
@click.option("--url", default="", metavar="URL", help="The server's address, for the slips.")
@click.option("--jury", is_flag=True, help="Make accounts that see everything, and do not enter.")
@click.option("--renew", is_flag=True, help="Give new codes to accounts that exist.")
@contest_option()
def command(
    names: tuple[str, ...],
    roster: Path | None,
    slips: Path | None,
    url: str,
    jury: bool,
    renew: bool,
) -> None:
    """Make accounts for the server, and print their codes as CSV.

    A contestant's NAME is that of their folder in submissions/, or the name that their profile
    gives. Codes are shown only this once.

    A spreadsheet needs the column name, and may have id, affiliation, members, country, group,
    status and extra-time. Read again, it updates the profiles and changes no code.
    """
    from grader.plugins.server.roster.inviting import Invitation, invite
    from grader.plugins.server.stored.database import open_database

    _check_people(names, roster, jury, renew)
    _check_slips(slips, url)
    with closing(open_database(contest_root())) as database:
        try:
            notices = invite(Invitation(names, roster, jury, renew, slips, url), database)
        except GradeError as error:
            end = "\nNothing was changed." if "\n" in str(error) else "; nothing was changed"
            raise GradeError(f"{error}{end}") from error
    for notice in notices:
        notify(notice)
    if (address := _ADDRESS.match(url)) and _THIS_MACHINE.fullmatch(address[1]):
        notify(f"{url} leads to this server only from this machine.")


def _check_people(names: tuple[str, ...], roster: Path | None, jury: bool, renew: bool) -> None:
    from grader.plugins.server.roster.naming import is_spreadsheet

    if bool(names) == bool(roster):
        raise click.UsageError("give either some names, or a spreadsheet with --from FILE")
    if jury and renew:
        raise click.UsageError("--renew leaves an account what it is; leave out --jury")
    if jury and roster:
        raise click.UsageError("--from is for teams; invite the jury by name")
    for name in names:
        if is_spreadsheet(name):
            advice = f"to invite the teams in it, run: grade invite --from {shlex.quote(name)}"
            raise click.UsageError(f"{name} looks like a spreadsheet; {advice}")


def _check_slips(slips: Path | None, url: str) -> None:
    if bool(slips) != bool(url):
        raise click.UsageError("--slips and --url go together: a slip gives the server's address")
    if slips and slips.suffix.lower() not in (".html", ".htm"):
        raise click.UsageError(
            "--slips writes a page for a browser to print; end its name in .html"
        )
    if url and not _ADDRESS.fullmatch(url):
        raise click.UsageError(f"{url!r} is no address; write it like http://192.0.2.7:8000")
