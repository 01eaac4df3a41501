"""The images beside a native statement: in the terminal, on the site and in the pack."""

import os
import time
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.model import as_blob
from grader.plugins.site.paths import event_page
from grader.statements.illustrated import Illustrated
from tests.record.kit import log
from tests.statements.kit import FOLDER, illustrate, images_in, noise, site_page, unpacked

SPELLINGS = {
    "plain.png": "![Board](plain.png)",
    "figures/deep.jpg": '![Board](./figures/deep.jpg "A title")',
    "a b.gif": "![Board](a%20b.gif)",
    "c d.webp": "![Board](<c d.webp>)",
    "e f (1).png": "![Board](e f (1).png)",
    unicodedata.normalize("NFD", "été.png"): "![Board](été.png)",
    "Figures 2/Case.PNG": "![Board](figures%202\\case.png)",
    "under_score.png": "![Board](under\\_score.png?raw=true)",
    "tag.png": "<IMG Alt='Board' SRC=tag.png width=\"50%\">",
    "r&d.png": '<p align="center">\n  <img src="r&amp;d.png" alt="Board"/>\n</p>',
    "label.png": "![Board][it]\n\n[it]: label.png",
    "linked.png": "[![Board](linked.png)](https://example.com)",
    "cell.png": "| a |\n|---|\n| ![Board](cell.png) |",
    "after.png": "- Perl's $` alone\n- ![Board](after.png) and `code`",
}
UNTOUCHED = """\
# Title

<b>bold</b> {{braces}} {{nextsample}} $a and $b `<!-- ![old](a.png) -->`

![remote](https://example.com/a.png) <img src="//example.com/a.png"> <img src=x> ![no label]
![inline](data:image/png;base64,AAAA) `![code](a.png)` \\![escaped](a.png)

    ![block](a.png)

```html
<img src="a.png">
```
"""


def words(done):
    return " ".join(done.stdout.split())


def test_every_spelling_shows_its_own_image_here_and_from_the_pack(doubling):
    kinds = {name: name.rpartition(".")[2].replace("jpg", "jpeg") for name in SPELLINGS}
    files = {name: noise(name, kind=kind) for name, kind in kinds.items()}
    illustrate(doubling, "\n\n".join(SPELLINGS.values()), files)
    doubling.write(f"{FOLDER}/statement.de.md", "![Brett](plain.png)")
    for contest in (doubling, unpacked(doubling)):
        page = site_page(contest)
        assert images_in(page)[: len(files)] == [*files.values()]
        assert "--width: 50%" in page and "align=" not in page
        assert words(contest.grade("show", "double")).count("[Image: Board]") == len(files)
        assert "[Image: Brett]" in contest.grade("show", "double", "--lang", "de").stdout


def test_all_else_stays_as_it_was_written(doubling):
    illustrate(doubling, UNTOUCHED, {"a.png": noise(1)})
    folder = unpacked(doubling).root / FOLDER
    assert (folder / "statement.md").read_text() == UNTOUCHED
    assert not (folder / "a.png").exists()
    assert images_in(site_page(doubling)) == [bytes(3)]


def test_only_a_whole_image_in_the_folder_is_shown(doubling):
    outside = doubling.write("expected/answer.png", noise(1))
    files = {
        **dict.fromkeys(["code.png", "code.svg", "notes.txt"], "classified"),
        **dict.fromkeys(["mistakes/a.png", "reference-b/a.png"], noise(2)),
        "page.svg": "<html>classified</html>",
        "half.png": noise(3, side=50)[:4000],
        "half.jpg": noise(3, side=50, kind="jpeg")[:1500],
        "half.svg": "<svg><text>classified",
    }
    folder = doubling.root / FOLDER
    links = {"out.png": outside, "in.svg": "notes.txt", "loop.png": "loop.png"}
    links |= {"wrong.png": "mistakes/a.png"}
    for name, target in links.items():
        (folder / name).symlink_to(target)
    (folder / "away").symlink_to(outside.parent)
    os.mkfifo(folder / "pipe.png")
    names = [*files, *links, "away/answer.png", "pipe.png", "gone.png", "reference.py", outside]
    names += ["../../expected/double.yaml", "../../expected/answer.png"]
    illustrate(doubling, "\n\n".join(f"![x]({name})" for name in names), files)
    pack = unpacked(doubling)
    assert {each.name for each in (pack.root / FOLDER).iterdir()} == {"event.yaml", "statement.md"}
    for contest in (doubling, pack):
        page = site_page(contest)
        assert page.count("is left out") == len(names) and not images_in(page)
        shown = words(contest.grade("show", "double"))
        assert "[The image gone.png is left out: it is not in the statement's folder]" in shown
        assert "classified" not in page + shown


def test_an_svg_is_drawn_and_runs_nothing_even_by_itself(doubling, browser, tmp_path):
    svg = """<svg width="40" height="20" onload="window.ran = 1"><!-- classified -->
        <script>window.ran = 2</script><a href=" java&#9;script:ran = 3"><rect width="9"/></a>
        <foreignObject><iframe xmlns="http://www.w3.org/1999/xhtml"/></foreignObject></svg>"""
    illustrate(doubling, "![x](a.svg)", {"a.svg": svg})
    (drawn,) = images_in(site_page(doubling))
    assert not any(word in drawn for word in (b"script", b"iframe", b"classified"))
    with browser.new_page() as page:
        page.goto((doubling.root / "site" / event_page("double")).as_uri())
        assert page.locator(".prose img").evaluate("image => image.naturalWidth") == 40
        (tmp_path / "a.svg").write_bytes(drawn)
        page.goto((tmp_path / "a.svg").as_uri())
        assert page.evaluate("window.ran") is None and page.locator("rect").count() == 1


@pytest.mark.slow
def test_large_images_survive_the_pack_and_a_pack_of_the_pack(doubling):
    files = {f"{number}.jpg": noise(number, side=1500, kind="jpeg") for number in range(2)}
    illustrate(doubling, "![a](0.jpg) ![b](1.jpg)", files)
    pack, shown = unpacked(doubling), images_in(site_page(doubling))
    assert sum(map(len, shown)) > 2**20 and images_in(site_page(pack)) == shown
    first, second = (each.root / FOLDER / "statement.md" for each in (pack, unpacked(pack)))
    assert first.read_bytes() == second.read_bytes()


def test_a_grading_converts_nothing_and_logs_only_an_edit_to_an_image_that_is_named(doubling):
    illustrate(doubling, "$n$ ![a](a.png)", {"a.png": noise(1), "other.png": noise(2)})
    doubling.entry("ann", "double.py", "print(2 * int(input()))")
    imported = doubling.grade("events/", env={"PYTHONPROFILEIMPORTTIME": "1"}, fork=False).stderr
    assert "markdown_it" not in imported and "PIL" not in imported
    illustrate(doubling, "$n$ ![a](a.png)", {"a.png": noise(1), "other.png": noise(3)})
    doubling.grade("events/")
    assert log(doubling)["log"] == []
    doubling.write(f"{FOLDER}/a.png", noise(4))
    doubling.grade("events/")
    assert log(doubling)["log"][0]["details"] == ["the statement of double: changed"]


@settings(max_examples=150, derandomize=True, deadline=None)
@given(
    st.lists(
        st.sampled_from(
            [*SPELLINGS.values(), "![](plain.png)", "![x](a.py)", "`", "<!--", "-->", "\n\n", " "]
        ),
        max_size=8,
    )
)
def test_converting_twice_changes_nothing(pieces):
    images = {name: as_blob(noise(name)) for name in [*SPELLINGS][::2]}
    statement = Illustrated(" ".join(pieces), images)
    once = statement.markdown()
    assert Illustrated(once, images).markdown() == once
    assert Illustrated(*statement.with_files()).with_files() == statement.with_files()


@pytest.mark.parametrize(
    "unit", ["![", "![a](", "![a](b c", "<img ", '<img a="', "<p><img a>", "<!--", "<p ", "![a][b"]
)
def test_finding_images_takes_linear_time(unit):
    began = time.process_time()
    Illustrated(unit * 3000, {}).markdown()
    assert time.process_time() - began < 5
