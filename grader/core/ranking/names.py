"""The names under which contestants, their countries and their groups are shown."""

from collections import Counter
from collections.abc import Mapping
from itertools import count

from grader.core.ranking.countries import fold, shared_countries
from grader.lookalikes import skeleton
from grader.model import Contest


def display_names(contest: Contest) -> dict[str, str]:
    """The name to show for each contestant.

    Anyone may pick any nickname, so those that are or look the same get the folder's name too.
    """
    people = contest.contestants.values()
    spellings = Counter(fold(each.name) for each in people)
    looks = Counter(_look(each.name) for each in people)
    names = {}
    for each in people:
        shared = spellings[fold(each.name)] > 1 or looks[_look(each.name)] > 1
        names[each.id] = (
            f"{each.name} ({each.id})" if shared and each.name != each.id else each.name
        )
    return _numbered_where_alike(names)


def _numbered_where_alike(names: Mapping[str, str]) -> dict[str, str]:
    """Numbers the names that still look alike.

    Folders can look alike too, and a nickname can imitate `Name (folder)`.
    """
    looks = Counter(map(_look, names.values()))
    taken = set(looks)
    distinct = dict(names)
    for who, name in names.items():
        if looks[_look(name)] > 1:
            numbered = (f"{name} (look-alike {number})" for number in count(1))
            distinct[who] = next(each for each in numbered if _look(each) not in taken)
            taken.add(_look(distinct[who]))
    return distinct


def _look(name: str) -> str:
    """Equal for names that look alike on a page, which also collapses and trims spaces."""
    return " ".join(skeleton(name).split())


def country_names(contest: Contest) -> dict[str, str]:
    """By contestant. A country that ISO 3166 lacks keeps the first spelling found."""
    countries = shared_countries()
    spellings: dict[str, str] = {}
    return {
        who: countries.known(each.country) or spellings.setdefault(fold(each.country), each.country)
        for who, each in contest.contestants.items()
        if each.country
    }


def group_names(contest: Contest) -> dict[str, str]:
    """By contestant, spelt as in `contest.yaml` where the group is listed there."""
    spellings = {fold(name): name for name in contest.user_groups}
    return {
        who: spellings.setdefault(fold(each.group), each.group)
        for who, each in contest.contestants.items()
        if each.group
    }
