"""Similar entries: what is flagged, what has the same shape, and what is marked."""

import re
from itertools import combinations
from pathlib import Path
from random import Random

import pytest
import yaml
from msgspec.structs import replace

from grader.core.contest.reading import read_contest
from grader.core.loading import Plugins
from grader.model import Attempt, Program
from grader.model.blob import as_blob
from grader.model.completing import Include
from grader.plugins.audit.similarity import marked, shape, similar_entries
from tests.kit import ROOT

DATA = Path(__file__).with_name("solutions")
INDEPENDENT = yaml.safe_load((DATA / "bowling.yaml").read_text())
EVERY_LANGUAGE = yaml.safe_load((DATA / "languages.yaml").read_text())
LANGUAGES = {language.name: language for language in Plugins().extensions.values()}
REFERENCE = (ROOT / "events/bowling/reference.py").read_text()
DISGUISED = """\
import sys
total = 0  # all my own work
ix = 0
rolls = []
line = input()
for m in line.split(','):
  if m=='X': rolls.append(10)
  elif m=='/': rolls.append(10-rolls[-1])
  else: rolls.append(int(m))
debug = False
for f in range(10):
  st = rolls[ix]==10
  cl = st or sum(rolls[ix:ix+2])==10
  if debug: print(f, total, file=sys.stderr)
  total += sum(rolls[ix:ix+(3 if cl else 2)])
  ix += 1 if st else 2
print(total)
"""


@pytest.fixture(scope="module")
def event():
    bowling = read_contest(ROOT, Plugins(), ["bowling"], entries=False).events["bowling"]
    return replace(bowling, statements={})


def program(source, language="python"):
    return Program.of_source("entry.txt", language, source)


def attempt(who, source, language="python"):
    return Attempt(who, "bowling", program(source, language))


def names(pairs):
    return [tuple(each.contestant for each in pair.attempts) for pair in pairs]


def flagged(event, sources, language="python"):
    return names(similar_entries(event, [attempt(*each, language) for each in sources.items()]))


def invented(seed, lines=12):
    """Code that is like no other seed's."""
    rng = Random(seed)
    return "".join(
        f"a = a {rng.choice('+-*%')} {rng.randrange(99)} {rng.choice('&|^')} {rng.randrange(999)}\n"
        for _ in range(lines)
    )


def in_files(*texts):
    files = {f"part{at}.py": as_blob(text) for at, text in enumerate(texts)}
    return Program("entry.zip", "python", files, "part0.py", other_sources=tuple(files)[1:])


def disguise(source, language):
    """Renames what the sources of `EVERY_LANGUAGE` chose, and changes comments and layout."""
    renamed = re.sub(r"\b(tally|steps|best|seed|climb)\b", lambda m: f"my_{m[0][::-1]}", source)
    remark = LANGUAGES[language].comment
    return "".join(
        f"{re.match(' *', line)[0]}{line.replace(', ', ',')} {remark} it's \"mine\r\n\r\n"
        for line in renamed.splitlines()
    )


def test_there_is_a_source_in_every_language():
    assert EVERY_LANGUAGE.keys() == LANGUAGES.keys()


@pytest.mark.parametrize("language", EVERY_LANGUAGE)
def test_a_renamed_copy_is_found_in_every_language(event, language):
    source = EVERY_LANGUAGE[language]
    copy = disguise(source, language)
    assert flagged(event, {"a": source, "b": copy}, language) == [("a", "b")]
    assert shape(program(copy, language)) == shape(program(source, language))
    sides = marked(program(source, language), program(copy, language))
    for side, text in zip(sides, (source, copy), strict=True):
        assert "".join(passage.text for passage in side["entry.txt"]) == text
        assert {passage.run for passage in side["entry.txt"]} - {None} == {1}


@pytest.mark.parametrize("language", EVERY_LANGUAGE)
@pytest.mark.parametrize("change", [("3", "5"), (" + ", " - ")])
def test_a_number_or_an_operator_changes_the_shape(language, change):
    source = EVERY_LANGUAGE[language]
    assert shape(program(source.replace(*change), language)) != shape(program(source, language))


@pytest.mark.parametrize(
    ("language", "source", "one", "other"),
    [
        ("python", "print(?(map(int, a)))", "max", "min"),
        ("python", "count = 0\nprint(a.?(count))", "count", "index"),
        ("python", "from math import ?\nprint(*map(?, a))", "floor", "ceil"),
        ("python", "print(1, 2, ?='')", "end", "sep"),
        ("python", "a = b = 1\nprint(?)", "a - b", "b - a"),
        ("python", "for a in b:\n    a += 1\n?print(a)", "", "    "),
        ("python", "print('?')", "a b", "a  b"),
        ("c", "int main() { return ?(1.5); }", "floor", "ceil"),
        ("cpp", "int main() { std::?(a, b); }", "sort", "reverse"),
        ("java", "class A { int f() { return Math.?(1, 2); } }", "max", "min"),
        ("javascript", "console.log(?(a))", "parseInt", "parseFloat"),
        ("rust", 'fn main() { ?!("a"); }', "print", "println"),
        ("haskell", "main = print (? xs)", "sum", "product"),
        ("bash", "? -n 1", "head", "tail"),
        ("perl", "print ? $a;", "lc", "uc"),
        ("powershell", "$a ? 1", "-lt", "-gt"),
        ("ruby", "puts a.?", "max", "min"),
        ("lua", "print(math.?(a))", "floor", "ceil"),
        ("php", "<?php echo ?($a);", "floor", "ceil"),
        ("vbscript", "WScript.Echo ?(a)", "LCase", "UCase"),
    ],
)
def test_what_a_program_does_changes_its_shape(language, source, one, other):
    first, second = (re.sub(r"(?<!<)\?", word, source) for word in (one, other))
    assert shape(program(first, language)) != shape(program(second, language))


def test_a_variable_may_have_the_name_of_a_built_in():
    assert shape(program("sum = 1\nprint(sum)")) == shape(program("n=1\nprint( n )"))


@pytest.mark.parametrize("file", ["entry.py", "entry.unheard-of"])
def test_a_language_that_pygments_does_not_know(event, file):
    sources = {"a": REFERENCE, "b": DISGUISED, "c": INDEPENDENT["queue"]}
    attempts = [
        Attempt(who, "bowling", Program.of_source(file, "our-own", text))
        for who, text in sources.items()
    ]
    assert names(similar_entries(event, attempts)) == [("a", "b")]


@pytest.mark.parametrize("others", range(len(INDEPENDENT) + 1))
def test_a_disguised_copy_is_flagged_and_nothing_else(event, others):
    sources = dict(list(INDEPENDENT.items())[:others]) | {"a": REFERENCE, "b": DISGUISED}
    assert flagged(event, sources) == [("a", "b")]


def test_no_two_independent_solutions_are_flagged_even_by_themselves(event):
    for pair in combinations([*INDEPENDENT.items(), ("reference", REFERENCE)], 2):
        assert flagged(event, dict(pair)) == []


def test_a_ring_of_three_among_five(event):
    third = (ROOT / "events/bowling/mistakes/gutter-spare-as-strike.py").read_text()
    sources = {"a": REFERENCE, "b": DISGUISED, "c": third}
    sources |= {name: INDEPENDENT[name] for name in ("textbook", "queue")}
    assert {who for pair in flagged(event, sources) for who in pair} == {"a", "b", "c"}


@pytest.mark.slow
@pytest.mark.parametrize(("others", "own_lines"), [(0, 0), (150, 0), (150, 1)])
def test_a_large_ring_keeps_every_member_in_few_pairs(event, others, own_lines):
    ring = {f"ring{n}": REFERENCE + invented(-n - 999, own_lines) for n in range(40)}
    pairs = flagged(event, ring | {f"own{n}": invented(n) for n in range(others)})
    assert {who for pair in pairs for who in pair} == set(ring)
    assert len(pairs) <= 3 * len(ring)


@pytest.mark.parametrize("others", [0, 4, 30])
def test_a_short_solution_is_not_flagged(event, others):
    short = "t = 0\nfor _ in range(int(input())):\n  a, b = map(int, input().split())\n  t += a * b"
    sources = {f"own{n}": invented(n) for n in range(others)}
    assert flagged(event, sources | {"a": short, "b": short}) == []


SHORT = "n = int(input())  {}\nprint(2 * n)  {}\n"
REMARKS = SHORT.format("# reed the numbr", "# dubble it lol")


@pytest.mark.parametrize("ring", [2, 3, 9])
def test_short_copies_are_flagged_by_their_comments(event, ring):
    copies = [attempt(f"copy{number}", REMARKS) for number in range(ring - 1)]
    disguised = "# by me\r\n" + REMARKS.replace("n =", "k=").replace("* n", "* k")
    others = [attempt("plain", SHORT.format("", "")), attempt("own", SHORT.format("# my go", ""))]
    pairs = similar_entries(event, [*copies, attempt("disguised", disguised), *others])
    flagged = {each.contestant for pair in pairs for each in pair.attempts}
    assert flagged == {"disguised", *(each.contestant for each in copies)}


@pytest.mark.parametrize(
    "source",
    [
        SHORT.format("# Read the input", "# Print the result"),
        "#!/usr/bin/env python3\n# -*- coding: utf-8 -*-\n" + SHORT.format("", ""),
        "# Enter your code here. Good luck, and have fun!\n" + SHORT.format("", ""),
        SHORT.format("# strikes, spares, bonus balls", ""),
    ],
)
def test_obvious_comments_flag_no_short_solution(event, source):
    event = replace(event, statements={"en": "Count bonus balls for spares and strikes."})
    assert not similar_entries(event, [attempt("one", source), attempt("two", source)])


@pytest.mark.parametrize(
    "remark", ['"""mutliply teh nubmer by too"""', "# reed the input and pritn the result"]
)
def test_a_docstring_or_two_slips_flag_a_short_copy(event, remark):
    source = f"{remark}\n{SHORT.format('', '')}"
    assert similar_entries(event, [attempt("one", source), attempt("two", source)])


def test_a_comment_that_different_programs_have_is_a_template(event):
    heading = "# Algorithms, autumn term, sheet four\n"
    sources = [SHORT.format("", "")] * 2 + ["print(int(input()) << 1)", "x = input(); print(x * 2)"]
    attempts = [attempt(f"p{at}", heading + source) for at, source in enumerate(sources)]
    assert not similar_entries(event, attempts)


def test_a_template_that_most_share_hides_no_copy_and_is_none(event):
    sources = {f"own{n:02}": REFERENCE + invented(n, 4) for n in range(20)}
    assert flagged(event, sources | {"copy": sources["own07"]}) == [("copy", "own07")]


def test_what_the_event_hands_out_is_discounted(event):
    sources = {"a": REFERENCE + invented(1, 2), "b": REFERENCE + invented(2, 2)}
    assert flagged(event, sources)
    assert not flagged(replace(event, statements={"de": f"```\n{REFERENCE}```"}), sources)
    include = Include({"helper.py": as_blob(REFERENCE)})
    assert not flagged(replace(event, includes={"python": include}), sources)


def test_many_attempts_make_nothing_common_and_give_one_pair(event):
    attempts = [attempt("a", REFERENCE + invented(n, 2)) for n in range(20)]
    assert similar_entries(event, attempts) == []
    attempts += [attempt("b", DISGUISED), attempt("b", REFERENCE + invented(7, 2))]
    (pair,) = similar_entries(event, attempts)
    assert (pair.attempts, pair.score) == ((attempts[7], attempts[-1]), 1)


def test_defects_and_the_authors_programs_are_left_out(event):
    broken = Attempt("b", "bowling", replace(program(REFERENCE), defect="not text"))
    assert similar_entries(event, [attempt("a", REFERENCE), broken, attempt(None, REFERENCE)]) == []


def test_the_order_of_the_attempts_does_not_matter(event):
    attempts = [attempt(f"c{n}", invented(n % 9) + invented(n + 99, n % 3)) for n in range(40)]
    pairs = similar_entries(event, attempts)
    assert pairs == similar_entries(event, Random(0).sample(attempts, len(attempts)))
    assert [pair.score for pair in pairs] == sorted((pair.score for pair in pairs), reverse=True)


def test_a_copy_that_is_split_over_files_and_reordered(event):
    top, bottom = REFERENCE.split("\n\nscore")
    split = in_files(f"score{bottom}", top)
    assert similar_entries(event, [attempt("a", REFERENCE), Attempt("b", "bowling", split)])
    whole, parts = marked(program(REFERENCE), split)
    assert list(parts) == list(split.listings())
    shared = [
        {passage.run: passage.text for file in side.values() for passage in file if passage.run}
        for side in (whole, parts)
    ]
    assert shared[0] == shared[1]
    assert len(shared[0]) == 2


@pytest.mark.parametrize(
    "source",
    ["", "# nothing", "a," * 500_000, '"' + "\\" * 99_999, " " * 99_999],
    ids=["empty", "comment", "huge", "open string", "blank"],
)
def test_odd_sources(event, source):
    assert flagged(event, {"a": source, "b": source}) == []
    assert shape(program(source)) != shape(program(source + "\n1"))
    for side in marked(program(source), program(source)):
        assert "".join(passage.text for passage in side["entry.txt"]) == source
