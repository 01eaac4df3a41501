"""Each recipe for authors, straight from its page, in a folder that starts empty."""

import re
import shutil

import pytest

from tests.kit import grade, matrix, require, require_language
from tests.release.test_docs import BLOCK, RECIPES, follow

SECTIONS = dict(re.findall(r"^## ([^\n]*)(.*?)(?=^## |\Z)", RECIPES.read_text(), re.M | re.S))
MOST_PLUGIN_LINES = 25


@pytest.mark.parametrize("title", matrix(SECTIONS, quick=["A function", "A score in part"]))
def test_its_right_entry_passes_and_its_wrong_one_fails(title, tmp_path):
    recipe = SECTIONS[title]
    if ".pl" in recipe:
        require_language("perl")
    if "now:" in recipe:
        require("faketime")
    shown = re.findall(r"^\$ grade check .*\n\S+  (.*?)  ", recipe, re.MULTILINE)
    assert shown == ["accepted", "wrong answer"]
    (folder := tmp_path / "contest").mkdir()
    follow(recipe, folder)

    (right,) = (folder / "right").iterdir()
    shutil.copy(right, folder / "events" / right.stem / f"reference{right.suffix}")
    grade("verify", cwd=folder)


@pytest.mark.parametrize("recipe", SECTIONS.values(), ids=SECTIONS)
def test_its_plugin_is_short(recipe):
    plugin = "".join(
        text for file, _, text in BLOCK.findall(recipe) if re.fullmatch(r"events/\w+/.*\.py", file)
    )
    assert len(plugin.splitlines()) <= MOST_PLUGIN_LINES


def test_the_table_lists_every_recipe_and_says_which_have_a_plugin():
    rows = re.findall(r"^\| .* \| \[(.*)\]\(#.*\) \| (.*) \|$", RECIPES.read_text(), re.MULTILINE)
    assert SECTIONS
    assert {title: plugin != "None" for title, plugin in rows} == {
        title: "/plugin.py`:" in recipe for title, recipe in SECTIONS.items()
    }
