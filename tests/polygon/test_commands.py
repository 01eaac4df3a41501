"""`verify`, statements, the pack and the server."""

import zipfile

import pytest
from PIL import Image

from tests.kit import Contest
from tests.packages.kit import CRASHES, LOOPS, RIGHT, WRONG, rows, texts, verified, wrong_on
from tests.polygon.kit import AS_ASKED, GENERATOR, QUIT, Polygon, element
from tests.polygon.test_judging import HALVING, INTERACTOR, NO_MORE_TRIES
from tests.server.kit import Server

SLOW = wrong_on(4242, instead=LOOPS)
HOARDS = wrong_on(4242, instead="data = b'x' * (300 << 20)")
TAGGED = [
    ("accepted", RIGHT, WRONG),
    ("rejected", CRASHES, RIGHT),
    ("wrong-answer", WRONG, CRASHES),
    ("time-limit-exceeded", SLOW, RIGHT),
    ("time-limit-exceeded-or-accepted", RIGHT, WRONG),
    ("time-limit-exceeded-or-memory-limit-exceeded", HOARDS, WRONG),
    ("memory-limit-exceeded", HOARDS, SLOW),
]


def test_each_solution_is_held_to_its_tag(contest):
    package = Polygon(contest)
    package.test(1, group="1", sample="true")
    package.test(4242, group="2")
    for tag, agreeing, other in TAGGED:
        package.solution(f"{tag}-yes.py", agreeing, tag)
        package.solution(f"{tag}-no.py", other, tag)
    for group, word in (("1", "yes"), ("2", "no")):
        extra = element("extra-tags", element("extra-tag", group=group, tag="accepted"))
        package.solution(f"extra-{word}.py", wrong_on(4242), "rejected", extra)
    package.solution("main.pas", "begin end.", "accepted", kind="pas.fpc")
    package.solution("draft.py", CRASHES, "do-not-run")
    package.save()
    found = {name: row["agrees"] for name, row in rows(verified(contest, status=1)).items()}
    assert found.pop("solutions/main.py")
    assert (found.pop("solutions/main.pas"), found.pop("solutions/draft.py")) == (None, None)
    assert found == {name: name.endswith("-yes.py") for name in found}
    assert len(found) == 16


VALIDATOR = """\
most = 5 if sys.argv[1:] == ["--testset", "tests", "--group", "1"] else 100
if int(input()) > most:
    leave(3, f"FAIL n is over {most}")
"""


def own_tests(stem, *verdicts):
    endings = {"input": "", "output": ".o", "answer": ".a"}
    patterns = (element(f"{part}-path-pattern", f"{stem}/%d{end}") for part, end in endings.items())
    tests = element("tests", *(element("test", verdict=each) for each in verdicts))
    return element("testset", *patterns, tests)


def test_validators_get_the_group_and_the_tools_own_tests_are_run(contest):
    package = Polygon(contest)
    package.executable("gen.py", GENERATOR)
    package.test(cmd="gen 6", group="2")
    package.test(cmd="gen 3 3", group="1")
    source = package.source("files/val.py", QUIT + VALIDATOR)
    validator = element("validator", source, own_tests("v", "valid", "invalid", "invalid"))
    package.assets.append(element("validators", validator))
    package.checker += own_tests("c", "ok", "wrong-answer")
    for name, text in {"v/1": 100, "v/2": 101, "v/3": 99}.items():
        package.write(name, f"{text}\n")
    for name in ("c/1", "c/1.o", "c/1.a", "c/2", "c/2.o", "c/2.a"):
        package.write(name, "1\n")
    package.save()
    assert texts(verified(contest, status=1), "fail") == [
        "val.py refuses group1/02: FAIL n is over 5",
        "no input validator refuses v/3",
        "the validator does not reject the output of c/2",
    ]


STATEMENT = r"""\begin{problem}{Double}{standard input}{standard output}{1 second}{256 megabytes}
Print <<$2n$>>, and \s{never} \t{flush}.
\includegraphics{figure.png}
\InputFile
One number.
\Examples
\begin{example}
\exmpfile{example.01}{example.01.a}%
\end{example}
\Note
That is all.
\end{problem}
"""


def olympiad(contest):
    package = Polygon(contest, checker=AS_ASKED)
    package.executable("gen.py", GENERATOR)
    package.test(cmd="gen 21", group="a", points=40, sample="true")
    package.test(cmd="gen 4242", group="b", points=60)
    for language in ("russian", "english"):
        package.statement(language, STATEMENT, [("21\r\n", "42\r\n")])
        Image.new("RGB", (4, 4)).save(package.folder / f"statements/{language}/figure.png")
        package.write(f"statements/{language}/tutorial.tex", "The secret is to add.")
    return package.save()


def test_a_statement_in_olymp_sty(contest):
    olympiad(contest)
    shown = contest.grade("show", "double").stdout.partition("\n\n")[2].partition("Languages")[0]
    assert " ".join(shown.split()) == (
        "Print «2n», and never flush. [Image: figure.png] Input One number. Note That is all. "
        "Example: a/01 Input 21 Output 42"
    )
    assert "Входные данные" in contest.grade("show", "double", "--lang", "ru").stdout


def test_a_statement_in_its_own_charset(contest):
    package = Polygon(contest).usual_tests()
    text = r'\SubtaskWithScore{20} Это "--- $\t{abc}$.'
    package.statement("russian", text.encode("cp1251"))
    package.save().edit("<statement ", '<statement charset="windows-1251" ')
    shown = " ".join(contest.grade("show", "double").stdout.split())
    assert "Подзадача 1 (20) Это — abc." in shown


def unpacked(contest, folder):
    contest.grade("pack", "pack.zip")
    with zipfile.ZipFile(contest.root / "pack.zip") as pack:
        pack.extractall(folder)
        return Contest(folder), b"".join(map(pack.read, pack.namelist()))


@pytest.mark.parametrize("published", [False, True])
def test_a_pack_has_the_checker_only_if_the_contest_says_so(contest, tmp_path_factory, published):
    olympiad(contest)
    contest.write("contest.yaml", {"publish-judges": ["double"] if published else []})
    pack, everything = unpacked(contest, tmp_path_factory.mktemp("pack"))
    for secret in (b"4242", b"secret is", GENERATOR.encode(), RIGHT.encode()):
        assert secret not in everything
    assert (b"near" in everything) == published
    assert b"data:image/png" in everything
    assert pack.grade("show", "double").stdout == contest.grade("show", "double").stdout
    for source, verdict in ((RIGHT, "accepted"), ("print(10)", "partially accepted")):
        pack.write("double.py", source)
        said = pack.grade("check", "double.py", status=None).stdout
        assert (verdict if published else "cannot judge") in " ".join(said.split())


@pytest.mark.parametrize("published", [False, True])
def test_a_pack_of_an_interactive_package(contest, tmp_path_factory, published):
    package = Polygon(contest, main=HALVING, checker=NO_MORE_TRIES)
    package.interactor(INTERACTOR)
    package.test(4, sample="true")
    package.test(13)
    package.statement("english", "Guess.", [("yes\n", "32\n")])
    package.save()
    contest.write("contest.yaml", {"publish-judges": ["double"] if published else []})
    pack, _ = unpacked(contest, tmp_path_factory.mktemp("pack"))
    assert (pack.root / "events/double/tests/01").read_text() == ("4\n" if published else "yes\n")
    pack.write("double.py", HALVING)
    said = " ".join(pack.grade("check", "double.py", status=None).stdout.split())
    assert ("accepted" if published else "cannot judge") in said


def test_it_is_served(contest):
    olympiad(contest)
    server = Server(contest)
    try:
        team = server.invite("team").sign_in()
        assert "data:image/png" in team.get("/events/double").text
        assert team.enter(RIGHT, "double", "checks")["verdict"] == "accepted"
        result = team.enter("print(42 if input() == '21' else 30)", "double")
        assert (result["verdict"], result["points"]) == ("partially-accepted", 70)
        assert "4242" not in str(result)
    finally:
        server.stop()
