"""Reads a whole contest."""

import re
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path

from msgspec.structs import replace

from grader.core.contest.allowed_languages import read_allowed
from grader.core.contest.event_folder import EventFolder, read_event
from grader.core.contest.languages import read_languages
from grader.core.contest.layout import UNZIP_IT, event_folders, unopened_archives
from grader.core.contest.lineup import Slot, read_lineup
from grader.core.contest.locating import Locator
from grader.core.contest.rulings import listed_event
from grader.core.contest.schedule import ROUND_KEYS, with_round
from grader.core.contest.seed import read_seed
from grader.core.contest.settling import Unsettled
from grader.core.contest.time_limits import KeptLimits
from grader.core.entries.event_names import event_named
from grader.core.entries.submissions import Submissions
from grader.core.languages.adjusting import for_contest
from grader.core.loading import Plugins
from grader.errors import GradeError, suggestion
from grader.files.reading import find_yaml, name_text, shown
from grader.files.yaml_parser import parse_yaml, read_yaml
from grader.files.yaml_values import YamlValue, optional_text
from grader.model import Contest

_KEYS = (
    *("title", "seed", "user-groups", "rulings", "languages", "mailing-lists"),
    *("publish-judges", "events", "allowed-languages", *ROUND_KEYS),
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
    found = read_unsettled(root, plugins, only, entries=entries, refused=refused)
    return found.settled(plugins) if entries else with_round(found.contest, found.settings, plugins)


def read_unsettled(
    root: Path,
    plugins: Plugins,
    only: Sequence[str] = (),
    *,
    entries: bool = True,
    refused: dict[str, GradeError] | None = None,
) -> Unsettled:
    folders = {**plugins.events, **event_folders(root)}
    notices = [f"{shown(path)} is no event: {UNZIP_IT}" for path in unopened_archives(root)]
    if not folders:
        empty = f"{shown(root / 'events')} holds no event; add one with: grade new NAME"
        raise GradeError(notices[0] if notices else empty)
    fields = _settings(root)
    slots = read_lineup(fields.get("events"), root, folders, notices)
    lineup = {name: slot.label for name, slot in slots.items()}
    wanted = {_wanted(word, lineup, folders, entries=entries) for word in only} or lineup.keys()
    languages = read_languages(fields.get("languages"), plugins)
    plugins = for_contest(plugins, languages)
    allowed = read_allowed(fields.get("allowed-languages"), plugins)
    known = dict.fromkeys(folders, "") | lineup
    judges = frozenset(listed_event(each, known) for each in _listed(fields.get("publish-judges")))
    events, limits = {}, KeptLimits(root)
    for name in filter(wanted.__contains__, {**slots, **folders}):
        source = EventFolder(
            folders[name], name, root, plugins, notices, named=root, publishes_judge=name in judges
        )
        try:
            event = limits.applied_to(read_event(source), name)
        except GradeError as error:
            if refused is None or not Locator(plugins).is_package(folders[name]):
                raise
            refused[name] = error
        else:
            event = slots.get(name, Slot()).applied_to(event, notices)
            events[name] = allowed.applied_to(event) if allowed else event

    sizes = fields["user-groups"].mapping() if "user-groups" in fields else {}
    seed = read_seed(root, fields.get("seed"), notices)
    contest = Contest(
        root=root,
        title=optional_text(fields, "title") or name_text(root.name),
        seed=seed,
        user_groups={group: size.integer(1, 10_000_000) for group, size in sizes.items()},
        events=events,
        notices=tuple(notices),
        lineup=lineup,
        languages=languages,
        allowed_languages=allowed.languages if allowed else None,
        publish_judges=judges,
        mailing_lists=frozenset(map(_address, _listed(fields.get("mailing-lists")))),
    )
    if not entries:
        return Unsettled(contest, fields)
    found = Submissions(contest, folders.keys() - lineup, plugins)
    contest = replace(
        contest,
        contestants=found.contestants,
        attempts=tuple(found.attempts),
        skipped=tuple(found.skipped),
        notices=(*contest.notices, *found.notices),
    )
    return Unsettled(contest, fields)


def _wanted(
    word: str, lineup: Mapping[str, str], folders: Collection[str], *, entries: bool
) -> str:
    """An author may work on an event that does not take part."""
    if name := event_named(word, lineup):
        return name
    if (name := word.lower()) not in folders:
        raise GradeError(f"no event is named {name}; {suggestion(name, lineup)}")
    if entries:
        raise GradeError(f"{name} does not take part; list it under events in contest.yaml")
    return name


def _listed(node: YamlValue | None) -> list[YamlValue]:
    return node.one_or_more() if node else []


def _address(node: YamlValue) -> str:
    if not re.fullmatch(r"[^\s<>,@]+@[^\s<>,@]+", address := node.name().lower()):
        node.fail(f"{address!r} is no address; give the list's own, as in games@example.org")
    return address


def contest_plugins(root: Path, plugins: Plugins) -> Plugins:
    """The plugins with a contest's own languages, for a command that reads none of its events."""
    return for_contest(plugins, read_languages(_settings(root).get("languages"), plugins))


def contest_lineup(root: Path, plugins: Plugins) -> dict[str, str]:
    """The events that take part, with their labels, for a command that reads one or none."""
    folders = {**plugins.events, **event_folders(root)}
    slots = read_lineup(_settings(root).get("events"), root, folders, notices=[])
    return {name: slot.label for name, slot in slots.items()}


def has_settings(root: Path) -> bool:
    return bool(_settings(root))


def settings_in(text: str, file: str) -> Mapping[str, YamlValue]:
    """Those of a `contest.yaml` that is not on disk."""
    return parse_yaml(text, file).fields(*_KEYS)


def _settings(root: Path) -> Mapping[str, YamlValue]:
    path = find_yaml(root, "contest")
    return read_yaml(path).fields(*_KEYS) if path else {}
