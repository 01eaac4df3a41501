"""`grade intake MAIL...`."""

from pathlib import Path

import click

from grader.commands import Audience, contest_option, contest_root, deliver, loaded_plugins, notify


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
    from grader.grading import read_contest, with_seed
    from grader.plugins.mail.intake import take_in
    from grader.plugins.mail.summary import summarise
    from grader.reports import Page

    plugins = loaded_plugins()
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
