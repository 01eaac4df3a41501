"""The slips that a newcomer makes, each of which must be answered with the next step."""

from tests.kit import grade

RIGHT = "print(2 * int(input()))"


def test_a_contest_one_folder_down_is_pointed_to(doubling):
    told = grade("serve", cwd=doubling.root.parent, status=2).stderr
    assert "in no contest; go to one, as with `cd contest`" in told


def test_a_folder_of_packages_is_told_how_to_become_a_contest(tmp_path):
    (package := tmp_path / "problems/hello").mkdir(parents=True)
    (package / "problem.yaml").write_text("name: Hello")
    for words, folder in [
        (["serve"], tmp_path),
        (["invite", "team"], package.parent),
        (["problems/"], tmp_path),
    ]:
        assert "put them in a folder named events/" in grade(*words, cwd=folder, status=2).stderr


def test_misnamed_fixtures_are_pointed_to(doubling):
    doubling.event("doubles", cases=[{"name": "a", "expect": "1"}])
    (doubling.root / "expected/double.yaml").rename(doubling.root / "expected/duble.yaml")
    assert "if duble.yaml is meant for it, rename that" in doubling.error()


def test_check_looks_past_an_added_txt_and_tells_a_binary_file_apart(doubling):
    doubling.write("double.py.txt", RIGHT)
    done = doubling.grade("check", "double.py.txt")
    assert done.stdout.startswith("double.py  accepted")
    assert "To enter it, name it double.py." in done.stderr
    doubling.write("double.out", b"\x7fELF\2\1\1" + bytes(9))
    assert "send the program's source code" in doubling.error("check", "double.out")


def test_a_pack_of_closed_events_gets_a_notice(doubling):
    assert "deadline" not in doubling.grade("pack", "pack.zip").stderr
    doubling.write("contest.yaml", {"end": "2008-03-03 08:00 PST"})
    assert "move end in contest.yaml" in doubling.grade("pack", "pack.zip").stderr
    doubling.write("contest.yaml", {"title": "Open"})
    doubling.event("old", [{"name": "a", "expect": "1"}], deadline="2008-03-03 08:00 PST")
    told = doubling.grade("pack", "pack.zip").stderr
    assert "passed for old, so no new entry can count. To change that, edit or remove" in told
    assert "There is no deadline for double" in told


def test_a_site_says_where_it_is_and_whether_it_is_frozen(doubling):
    told = doubling.grade("events/", "--format", "site", "--output", "site").stderr
    assert ("site/index.html" in told, "frozen" in told) == (True, False)
    doubling.write("contest.yaml", {"freeze": "2008-03-03 08:00 PST"})
    told = doubling.grade("events/", "--format", "site", "--output", "site").stderr
    assert "remove freeze from contest.yaml" in told
    assert "--format site" in doubling.grade("events/", "--output", "board.html").stderr


def test_disputes_name_a_contestant_whose_folder_intake_made(doubling):
    folders = {"c-0123456789ab": "Sample one", "c-ba9876543210": "Sample two"}
    for folder, name in folders.items():
        doubling.entry(folder, "contestant.yaml", {"name": name})
        doubling.entry(folder, "double.py", RIGHT)
    doubling.entry("c-ba9876543210", "notes.txt", "")
    doubling.grade("events/", "--output", "old.json")
    ruling = {"contestant": "c-0123456789ab", "event": "double", "points": 0, "reason": "Copied"}
    doubling.write("contest.yaml", {"rulings": [ruling]})
    shown = " ".join(doubling.grade("events/", "--since", "old.json").stdout.split())
    assert "(Sample one) 0 points: Copied" in shown
    assert "(Sample two) no event is named notes" in shown
    assert "(Sample one) was rank 1" in shown
