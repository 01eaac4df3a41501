"""Gives each of a roster's teams its id: the one that it has had, or one that is nobody's.

Where a folder may or may not be a team's, the row is refused. A guess could give one team's
attempts to another, or put a team on the board twice.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence

import regex
from msgspec.structs import replace

from grader.grading import fold
from grader.plugins.server.roster.holders import Holder
from grader.plugins.server.roster.naming import same_name
from grader.plugins.server.roster.teams import Faults, Team
from grader.plugins.server.stored.accounts import check_name
from grader.plugins.server.stored.folder import numbered
from grader.text import normalized

_LONGEST_STEM = 50


def with_ids(teams: Sequence[Team], holders: Mapping[str, Holder], faults: Faults) -> list[Team]:
    matching = _Matching(teams, holders)
    # New ids come last, so that the order of the rows takes none from its owner.
    for step in (matching.by_id, matching.by_name, matching.as_newcomer):
        for team in teams:
            with faults.in_row(team.row):
                step(team)
    faults.check()
    return [replace(team, given=replace(team.given, id=matching.ids[team.row])) for team in teams]


class _Matching:
    def __init__(self, teams: Sequence[Team], holders: Mapping[str, Holder]) -> None:
        self.ids: dict[int, str] = {}  # by row
        self._rows: dict[str, int] = {}  # by id, in lower case
        self._holders = {who.casefold(): holder for who, holder in holders.items()}
        self._listed = {(each.given.id.casefold(), same_name(each.given.name)) for each in teams}
        self._named: defaultdict[str, list[Holder]] = defaultdict(list)
        for holder in holders.values():
            if not holder.is_jury:
                self._named[same_name(holder.contestant.name)].append(holder)
        self._numbers = {stem: numbered(stem) for stem in (_stem(t.given.name) for t in teams)}

    def by_id(self, team: Team) -> None:
        if not (who := team.given.id):
            return
        holder = self._holders.get(who.casefold())
        check_name(who, holder.contestant.id if holder else who)
        self._take(team, who)
        if holder and holder.is_jury:
            raise ValueError(f"{who} is an account of the jury; give this team another id")
        if holder in self._namesakes(team):
            return
        name = same_name(team.given.name)
        for other in (each.contestant.id for each in self._namesakes(team)):
            if (other.casefold(), name) not in self._listed:  # as when rows were numbered anew
                raise ValueError(f"{team.given.name!r} has the id {other} already, not {who}")
        if holder and holder.has_entries and not holder.account and holder.contestant.name != who:
            raise ValueError(
                f"submissions/{who} has the entries of {holder.contestant.name!r}; "
                "give this team that name, or another id"
            )

    def by_name(self, team: Team) -> None:
        if team.given.id or not (namesakes := self._namesakes(team)):
            return
        holder, *others = namesakes
        if others or (holder.has_entries and not holder.account):
            raise _in_doubt(holder)
        check_name(holder.contestant.id, holder.contestant.id)
        self._take(team, holder.contestant.id)

    def as_newcomer(self, team: Team) -> None:
        if team.given.id or self._namesakes(team):
            return
        for who in self._numbers[_stem(team.given.name)]:
            holder = self._holders.get(who.casefold())
            if who.casefold() in self._rows or (holder and holder.is_jury):
                continue
            if holder:
                raise _in_doubt(holder)
            self._take(team, who)
            return

    def _namesakes(self, team: Team) -> list[Holder]:
        return self._named[same_name(team.given.name)]

    def _take(self, team: Team, who: str) -> None:
        if (row := self._rows.setdefault(who.casefold(), team.row)) != team.row:
            raise ValueError(f"{team.given.name!r} has the id {who}, which row {row} gives")
        if (holder := self._holders.get(who.casefold())) and holder.fault:
            raise ValueError(holder.fault)
        self.ids[team.row] = who


def _in_doubt(holder: Holder) -> ValueError:
    who, name = holder.contestant.id, holder.contestant.name
    return ValueError(
        holder.fault
        or f"the contest has {who} already, named {name!r}; "
        f"in a column `id`, write {who} if that is this team, or else a new id"
    )


def _stem(name: str) -> str:
    """The words of a name, in whatever script."""
    plain = normalized("NFC", fold(name).casefold())  # fold leaves the capital of № or ℃
    words = regex.findall(r"[\p{L}\p{N}][\p{L}\p{N}\p{M}]*", plain)
    stem = "-".join(words)[:_LONGEST_STEM].rstrip("-")
    return stem if stem[:1].isalnum() else "team"  # regex knows newer letters than Python does
