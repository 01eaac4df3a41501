"""A country is one row however it is spelt, and two countries are never one."""

import pycountry
import pytest

from grader.core.ranking.countries import Countries, fold
from tests.reports.games import RIGHT, add_contestant
from tests.reports.test_by import boards

SPELLINGS = {
    "Côte d'Ivoire": ["Côte d’Ivoire", "Cote dIvoire", "cote-d'ivoire", "Ivory Coast"],
    "South Korea": ["Republic of Korea", "Korea, South", "Korea (Republic of)", "Korea, Rep."],
    "North Korea": ["Korea, North", "DPRK", "Korea, Dem. People’s Rep."],
    "Cabo Verde": ["Cape Verde", "Cabo\xa0Verde\u200e"],
    "Saint Kitts and Nevis": ["St. Kitts & Nevis", "St.Kitts and Nevis"],
    "Bosnia and Herzegovina": ["Bosnia–Herzegovina", "Bosna i Hercegovina"],
    "Congo": ["Congo-Brazzaville", "Republic of Congo", "Congo, Rep."],
    "Congo, The Democratic Republic of the": ["Democratic Republic of Congo", "Congo (Kinshasa)"],
    "China": ["People’s Republic of China", "中国"],
    "Taiwan": ["Republic of China", "China, Republic of", "台灣"],
    "Virgin Islands, U.S.": ["US Virgin Islands", "Virgin Islands (U.S.)"],
    "Virgin Islands, British": ["Virgin Islands (British)"],
    "Myanmar": ["Myanmar (Burma)", "Burma"],
    "Gambia": ["Gambia, The", "The Gambia"],
    "United States": ["U. S. A.", "United States (USA)"],
    "Switzerland": ["Schweiz", "Suisse / Svizzera"],
    "Eswatini": ["Swaziland"],
    "Sudan": ["Sudan (the)"],
    "South Sudan": ["Sudan, South"],
}


@pytest.fixture(scope="module")
def countries():
    return Countries()


def test_each_country_has_one_row(doubling):
    typed = [each for spellings in SPELLINGS.values() for each in spellings]
    for number, country in enumerate(typed):
        add_contestant(doubling, f"sample-{number}", {"double.py": RIGHT}, country=country)
    counts = {row[1]: row[2] for row in boards(doubling, "country")["Countries"]}
    assert counts == {name: len(spellings) for name, spellings in SPELLINGS.items()}


def test_every_spelling_leads_back_to_its_own_country(countries):
    for listed in pycountry.countries:
        usual, *others = countries.spellings(listed.alpha_3)
        assert {countries.known(each) for each in others} == {usual}


def test_spellings(countries):
    assert {"Germany", "Deutschland", "DE", "DEU"} <= set(countries.spellings("germany"))
    assert countries.spellings("Narnia") == ()


@pytest.mark.parametrize(
    "text", ["Virgin Islands", "Georgia, USA", "Northern Ireland", "South America", "Mỹ", "the"]
)
def test_a_doubtful_name_is_no_country(countries, text):
    assert countries.known(text) is None


@pytest.mark.parametrize(
    "line", ["$china", '"Peru"', "'Peru", "Jordan,", "-in", "(at)", "peru()", "&chad", "# Peru", ""]
)
def test_a_line_of_code_is_no_country(countries, line):
    assert countries.known(line) is None


def test_punctuation_still_tells_groups_apart():
    assert len({fold(name) for name in ("C Users", "C++ Users", "C# Users")}) == 3


def test_something_invisible_does_not_make_a_nickname_unique(doubling):
    add_contestant(doubling, "first", {"double.py": RIGHT}, name="Ace")
    add_contestant(doubling, "second", {"double.py": RIGHT}, name="A\u200bce\ufe0f")
    names = [row[1] for row in boards(doubling, "overall")["Standings"]]
    assert names == ["Ace (first)", "A\u200bce\ufe0f (second)"]
