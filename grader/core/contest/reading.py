"""Reads a whole contest."""

import re
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path

from msgspec.structs import replace

from grader.core.contest.event_folder import EventFolder, read_event
from grader.core.contest.languages import read_languages
from grader.core.contest.layout import UNZIP_IT, event_folders, unopened_archives
from grader.core.contest.locating import Locator
from grader.core.contest.rulings import Rulings, no_folder
from grader.core.contest.schedule import ROUND_KEYS, with_round, within_round
from grader.core.contest.seed import read_seed
from grader.core.contest.time_limits import KeptLimits
from grader.core.entries.submissions import Submissions
from grader.core.languages.adjusting import for_contest
from grader.core.loading import Plugins
from grader.errors import GradeError, suggestion
from grader.files.reading import find_yaml, name_text, shown
from grader.files.yaml_parser import read_yaml
from grader.files.yaml_values import YamlValue, optional_text
from grader.model import Attempt, Contest, Skipped
from grader.model.stamps import arrival_order

_KEYS = (
    *("title", "seed", "user-groups", "rulings", "languages", "mailing-lists"),
    *("publish-references", "publish-judges", *ROUND_KEYS),
)


def read_contest(
    root: Path,
    plugins: Plugins,
    only: Sequence[str] = (),
    *,
    entries: bool = True,
    refused: dict[str, GradeError] | None = None,
) -> Contest:
    """The contest with all of its events, or `only` those. Without `entries`, nobody is in it.

    With `refused`, a package that cannot be read is put there, and stops no other.
    """
    folders = {**plugins.events, **event_folders(root)}
    notices = [f"{shown(path)} is no event: {UNZIP_IT}" for path in unopened_archives(root)]
    if not folders:
        empty = f"{shown(root / 'events')} holds no event; add one with: grade new NAME"
        raise GradeError(notices[0] if notices else empty)
    wanted = [name.lower() for name in only] or list(folders)
    for name in wanted:
        if name not in folders:
            raise GradeError(f"no event is named {name}; {suggestion(name, folders)}")
    fields = _settings(root)
    languages = read_languages(fields.get("languages"), plugins)
    plugins = for_contest(plugins, languages)
    events, limits = {}, KeptLimits(root)
    for name in sorted(wanted):
        try:
            event = read_event(EventFolder(folders[name], name, root, plugins, notices))
            events[name] = limits.applied_to(event, name)
        except GradeError as error:
            if refused is None or not Locator(plugins).is_package(folders[name]):
                raise
            refused[name] = error

    sizes = fields["user-groups"].mapping() if "user-groups" in fields else {}
    publish = fields.get("publish-references")
    seed = read_seed(root, fields.get("seed"), notices)
    contest = Contest(
        root=root,
        title=optional_text(fields, "title") or name_text(root.name),
        seed=seed,
        user_groups={group: size.integer(1, 10_000_000) for group, size in sizes.items()},
        events=events,
        notices=tuple(notices),
        languages=languages,
        publish_references=publish.flag() if publish else None,
        publish_judges=frozenset(
            _event_name(each, folders) for each in _listed(fields.get("publish-judges"))
        ),
        mailing_lists=frozenset(map(_address, _listed(fields.get("mailing-lists")))),
    )
    contest = with_round(contest, fields, plugins)
    if not entries:
        return contest
    found = Submissions(root, contest.events, folders.keys() - events, plugins)
    contest = replace(
        contest,
        contestants=found.contestants,
        attempts=tuple(found.attempts),
        skipped=tuple(found.skipped),
    )
    rulings = Rulings(fields.get("rulings"), contest, folders)
    contest = replace(
        contest,
        rulings=tuple(rulings.on_events),
        attempt_rulings=tuple(rulings.on_attempts),
        notices=(*contest.notices, *rulings.notices, *found.notices),
    )
    return within_round(contest)


def _listed(node: YamlValue | None) -> list[YamlValue]:
    return node.one_or_more() if node else []


def _event_name(node: YamlValue, events: Collection[str]) -> str:
    if (name := node.name().lower()) not in events:
        node.fail(f"no event is named {name}; {suggestion(name, events)}")
    return name


def _address(node: YamlValue) -> str:
    if not re.fullmatch(r"[^\s<>,@]+@[^\s<>,@]+", address := node.name().lower()):
        node.fail(f"{address!r} is no address; give the list's own, as in games@example.org")
    return address


def contest_plugins(root: Path, plugins: Plugins) -> Plugins:
    """The plugins with a contest's own languages, for a command that reads none of its events."""
    return for_contest(plugins, read_languages(_settings(root).get("languages"), plugins))


def has_settings(root: Path) -> bool:
    return bool(_settings(root))


def _settings(root: Path) -> Mapping[str, YamlValue]:
    path = find_yaml(root, "contest")
    return read_yaml(path).fields(*_KEYS) if path else {}


def only_contestant(contest: Contest, folder: str) -> Contest:
    if folder not in contest.contestants:
        raise GradeError(no_folder(folder, contest.contestants))
    return replace(
        contest,
        contestants={folder: contest.contestants[folder]},
        attempts=tuple(each for each in contest.attempts if each.contestant == folder),
        rulings=tuple(ruling for ruling in contest.rulings if ruling.contestant == folder),
        attempt_rulings=tuple(r for r in contest.attempt_rulings if r.contestant == folder),
        skipped=tuple(each for each in contest.skipped if each.file.split("/")[1] == folder),
    )


def one_entry_each(contest: Contest) -> Contest:
    """The contest with the last entry on time for each event, for a report that its sender reads.

    With any number of them, one upload could spell out a hidden input in verdicts.
    """

    def precedence(attempt: Attempt) -> tuple[bool, tuple[float, int, str]]:
        is_late = contest.events[attempt.event].is_late(attempt.received)
        return not is_late, arrival_order(attempt.program.file, attempt.received)

    last = {each.event: each for each in sorted(contest.attempts, key=precedence)}
    files = {each.program.file for each in last.values()}
    passed_over = (
        Skipped(each.program.file, f"only one entry for {each.event} is graded here")
        for each in contest.attempts
        if each.program.file not in files
    )
    return replace(
        contest,
        # An upload has no time of its own, and its sender could have written any profile.
        attempts=tuple(replace(each, time_problem="") for each in last.values()),
        attempt_rulings=tuple(each for each in contest.attempt_rulings if each.file in files),
        skipped=(*contest.skipped, *passed_over),
    )
