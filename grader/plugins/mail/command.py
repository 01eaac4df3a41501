"""`grade intake MAIL...`."""

from pathlib import Path

import click

from grader.cli.audience import Audience
from grader.cli.console import notify
from grader.cli.options import contest_option, contest_root
from grader.cli.output import deliver
from grader.core.loading import Plugins


@Audience.ORGANISERS.command(
    "intake", epilog="\b\nExample:\n  grade intake inbox.mbox && grade events/"
)
@click.argument(
    "mail", nargs=-1, required=True, type=click.Path(exists=True, readable=False, path_type=Path)
)
@click.option("--dry-run", is_flag=True, help="Show what would be done, and write nothing.")
@contest_option()
def command(mail: tuple[Path, ...], dry_run: bool) -> None:
    """Read entries from mail into submissions/.

    MAIL is an .eml file, an mbox file, a Maildir, or a folder of any of them.
    """
    from grader.core.contest.reading import read_contest
    from grader.core.contest.seed import with_seed
    from grader.core.reports.terminal.page import Page
    from grader.plugins.mail.intake import take_in
    from grader.plugins.mail.summary import summarise

    plugins = Plugins()
    contest = read_contest(contest_root(*mail), plugins, entries=False)
    for notice in contest.notices:
        notify(f"Warning: {notice}")
    contest = with_seed(contest, notify, keep=not dry_run)
    plan = take_in(contest, plugins, mail, dry_run=dry_run)
    sections, closing = summarise(plan)
    page = Page()
    for title, notes in sections.items():
        page.heading(title)
        page.notes(("Mail", "Result"), notes)
    page.remark(f"{closing} This was a dry run: nothing was written." if dry_run else closing)
    deliver(page.text(), None)
