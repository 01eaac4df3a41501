"""A statement's images travel in the pack as files."""

from tests.statements.kit import FOLDER, illustrate, noise, unpacked


def test_the_pack_has_a_statement_that_any_viewer_can_open(doubling):
    files = {"a.png": noise(1), "figures/b c.png": noise(2), "unused.png": noise(3)}
    illustrate(doubling, '$n$ <img src="a.png"> ![b](Figures/B C.png)', files)
    folder = unpacked(doubling).root / FOLDER
    written = (folder / "statement.md").read_text()
    assert written == '$n$ <img src="a.png"> ![b](figures/b%20c.png)\n'
    carried = {str(each.relative_to(folder)): each.read_bytes() for each in folder.rglob("*.png")}
    assert carried == {name: files[name] for name in ("a.png", "figures/b c.png")}
