"""Finding a name in the standings, however it is typed."""

import pytest

from tests.kit import Contest
from tests.reports.browsing import build_site, follow, names
from tests.reports.games import ECHO, add_contestant, add_events

TYPED = {
    "Søren": ["soren", "SØREN", "soeren", "sören"],
    "Łukasz": ["lukasz"],
    "Yıldız": ["YILDIZ", "yıldız"],
    "İpek": ["ipek", "İPEK"],
    "Strauß": ["strauss", "STRAUẞ"],
    "Gauss": ["gauß"],
    "O’Neill": ["o'neill", "oneill", "o´neill"],
    "D'Arcy": ["d’arcy", "dʼarcy"],
    "Đorđe": ["dorde", "djordje"],
    "Ægir Þórður": ["aegir thordur"],
    "Cœur": ["coeur"],
    "Müller": ["muller", "mueller", "mu\u0308ller"],
    "Ｗｉｄｅ": ["wide", "ＷＩＤＥ"],
    "Jean–Luc": ["jean-luc", "jean luc"],
    "Οδυσσέας": ["ΟΔΥΣ", "οδυσσεας"],
    "Дмитрий": ["дмитрий"],
    "山田": ["山"],
    "김민준": ["민준"],
    "ガク": ["ｶﾞｸ"],
    "مُحَمَّد": ["محمد", "مُحَمَّد"],
    "किरण": ["किरण"],
    "करण": ["करण"],
}
COUNTRIES = {"Søren": "United States", "Łukasz": "Mexico", "Gauss": "Germany", "Cœur": "CI"}


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    contest = Contest(tmp_path_factory.mktemp("names"))
    add_events(contest)
    for number, name in enumerate(TYPED):
        profile = {"name": f"Sample {name}", "country": COUNTRIES.get(name)}
        add_contestant(contest, f"sample-{number}", {"echo.py": ECHO}, **profile)
    return build_site(contest)


def found(page, query):
    page.get_by_role("searchbox").fill(query)
    return names(page)


@pytest.mark.matrix
def test_a_name_is_found_by_each_way_of_typing_it(visit, index):
    page = visit(index)
    for name, queries in TYPED.items():
        for query in queries:
            assert found(page, query) == [f"Sample {name}"], query


@pytest.mark.slow
def test_a_contestant_is_found_by_any_name_of_their_country(visit, index):
    page = visit(index)
    for query in ("usa", "U.S.A.", "america", "united states", "soren usa"):
        assert found(page, query) == ["Sample Søren"], query
    assert found(page, "lukasz usa") == []


def test_a_country_is_found_by_its_names_and_codes(visit, index):
    page = visit(index)
    follow(page, "Countries")
    for query in ("usa", "US", "united states", "United States of America"):
        assert found(page, query) == ["United States"], query
    for query in ("deu", "deutschl", "Deutschland"):
        assert found(page, query) == ["Germany"], query
    for query in ("cote d’ivoire", "ivory coast"):
        assert found(page, query) == ["Côte d'Ivoire"], query
