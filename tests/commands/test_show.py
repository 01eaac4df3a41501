"""`grade show`."""


def test_the_statement_with_its_facts_and_public_examples(bowling):
    shown = bowling.grade("show", "bowling").stdout
    for fact in ("beginner", "open-tenth 10", "2008-03-03 08:00 PST", "2,5,7,/,8,1,X,9,/"):
        assert fact in shown
    assert "perfect-game" not in shown
    assert all(len(line) <= 80 and line == line.rstrip() for line in shown.splitlines())


def test_translations_fall_back_to_english(doubling):
    doubling.write("events/double/statement.md", "Double it.")
    doubling.write("events/double/statement.de.md", "Verdopple sie.")
    assert "Verdopple" in doubling.grade("show", "double", "--lang", "de_AT").stdout
    french = doubling.grade("show", "double", "--lang", "fr")
    assert "Double it." in french.stdout
    assert "No statement is in fr" in french.stderr


def test_solutions(doubling):
    assert "2 * int(input())" in doubling.grade("show", "double", "--solution").stdout
    doubling.write("events/double/event.yaml", "title: D\ndeadline: 8000-01-01 00:00 UTC")
    assert "has not passed" in doubling.grade("show", "double", "--solution").stderr
