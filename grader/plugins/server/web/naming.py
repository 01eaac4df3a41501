"""The one name that a contestant goes by on every page, which is that of the standings."""

from collections.abc import Mapping
from urllib.parse import quote

from grader.grading import display_names, fold
from grader.model import Contestant
from grader.plugins.server.live.submissions import SubmissionTable


def team_page(who: str) -> str:
    return f"jury/teams/{quote(who, safe='')}"


class Names:
    def __init__(self, table: SubmissionTable) -> None:
        self._table = table
        self._known: tuple[Mapping[str, Contestant], Mapping[str, str]] = {}, {}

    def of(self, who: str) -> str:
        contest, (people, names) = self._table.contest, self._known
        if people is not contest.contestants:
            self._known = people, names = contest.contestants, display_names(contest)
        return names.get(who, who)

    def sort_key(self, who: str) -> list[tuple[int, str]]:
        """Team 9 comes before team 10."""
        words = fold(self.of(who)).split()
        return [(len(word) if word.isdecimal() else 0, word) for word in words]

    def matches(self, who: str, query: str) -> bool:
        """Each word may be in their name, their folder's, their affiliation or their members'."""
        person = self._table.contest.person(who)
        text = fold(" ".join([self.of(who), who, person.affiliation or "", *person.members]))
        return all(word in text for word in fold(query).split())
