"""Which dollars in a statement are maths, and which are a script's or a price."""

import time
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.core.reports.event.dialect import StatementParser
from tests.statements.kit import site_page

SCRIPTS = [
    *("$a and $b", "$x+$y", "$a,$b", "$_", "$env:PATH", "${name}", "$1$2", "@a[$i..$j]", "$$"),
    *("$5 or $6", "$5-$6", "US$5", "${a}${b}", "$(pwd)/$(date)", "$a.$b", "$h{$k}", "$a[$#a]"),
    *("$x=$?", "$?/$!", "($@,$!)", "$$a = $$b", "$$ref{a}+$$ref{b}", "/tmp/$USER.$$", "$0:$*"),
    *("$s =~ /a$/", "/^$name$/", "s/$a$//", "$this->$name", "$_.Name", "$a..$#b", "sub f($;$)"),
    *(
        '"$a$"',
        "$x -match '^a$'",
        "Left$(a)",
        "/($x)$/",
        "${$/}",
        "$dir/$file",
        "$a<$b",
        "$&",
        "$größe+$länge",
    ),
]


def formulas(markdown):
    tokens = StatementParser(html=False).parse(markdown)
    every = [each for token in tokens for each in (token, *(token.children or ()))]
    return [
        (each.type.removeprefix("math_"), each.content.strip())
        for each in every
        if each.type.startswith("math_")
    ]


@pytest.mark.parametrize(
    "tex",
    [
        *("n", "2", "10^9+7", r"1 \le n \le 10^5", "a*b*c", "a_i + b_i", "|x|", "[0, 1)", "n!"),
        *("f'", "-1", "+", "a^*", "1, 2, ...", r"\sqrt{\$4}", r"\text{if it is odd}", "n log n"),
        *(r"\{1, 2\}", "a<b", r"\alpha \beta", r"\sin \theta", "x ^ 2", ".5", "f[i](x)", "dx dy"),
        *(r"a \text{ and } b", r"\log\log n", "max(a, b)", "{n \\choose k}"),
        *("(row, col)", "min(lo, mid)", r"\langle key, val \rangle", r"n\in\Z", r"len\cdot k"),
    ],
)
def test_a_formula_in_any_place(tex):
    for place in ("@", "Is it @?", "(@)", "**@**", "the @-th", "@'s", "[@](a)", "# @", "$5, or @."):
        for spelling in ("${}$", "$`{}`$"):
            assert formulas(place.replace("@", spelling.format(tex))) == [("inline", tex)], place
    assert formulas(f"So $${tex}$$ holds.") == [("inline", tex)]


@pytest.mark.parametrize(
    ("markdown", "tex"),
    [
        ("$$a+b$$", "a+b"),
        ("**Sum**\n$$ a+b $$\nand so on", "a+b"),
        ("$$\na\n- b\n=\nc\n$$", "a\n- b\n=\nc"),
        ("- So\n  $$\n  a\n  $$\n- on", "a"),
        ("> $$\n> a\n> $$", "a"),
        ("$$\\text{if $a$}$$", "\\text{if $a$}"),
        ("```math\na\n```", "a"),
    ],
)
def test_a_formula_on_lines_of_its_own(markdown, tex):
    assert formulas(markdown) == [("block", tex)]


def test_braces_that_are_escaped_twice_for_github():
    assert formulas(r"$\\{a\\}$") == [("inline", r"\{a\}")]


@pytest.mark.parametrize(
    "markdown",
    [
        *(r"\$x$", r"$x\$", "$ x $", "a$x$", "$x$a", "$x$1", "`$x$`", "    $$x$$", "```\n$x$\n```"),
        *(r"$server\admin$ now", "$prefix.*$ too", r"$word\d+$", r"$computer\c$\temp"),
        *("A ticket is $5, a pass 20$.", "$10 (CA$)", r"$dir\logs is on the share\C$ too"),
        *("$a and `b$`", "$5 or 6$", "5$ or 6$", "$$ and $$", "$$ is the PID, so print $$"),
        *(
            "$line must match ^[a-z]+$ in full",
            "$$\n\nText\n\n$$",
            "$$$$",
            "<span>$</span>1 and <span>$</span>2",
            "$x and Left$ differ",
        ),
    ],
)
def test_what_is_no_formula(markdown):
    assert formulas(markdown) == []


@settings(max_examples=500, derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.sampled_from(SCRIPTS), st.sampled_from([" ", ", ", " and ", ".\n"]))))
def test_no_mixture_of_variables_is_a_formula(pieces):
    assert formulas("Use " + "".join(piece + joint for piece, joint in pieces)) == []


@pytest.mark.parametrize(
    "unit", ["$a ", "$$a\n", " $\\$", "$`a ", "\\a{", "ab", "1", " ", "$$ a\n>"]
)
def test_reading_takes_linear_time(unit):
    began = time.process_time()
    formulas(f"$x{unit * 30_000}x$")
    assert time.process_time() - began < 5


def test_a_comment_is_published_nowhere(doubling):
    text = "# Double\n\n<!-- trick:\n\nsecret -->\n\nIt is <!-- secret --> easy. `<!-- code -->`"
    doubling.write("events/double/statement.md", text)
    doubling.grade("pack", "pack.zip")
    with zipfile.ZipFile(doubling.root / "pack.zip") as pack:
        packed = pack.read("events/double/statement.md").decode()
    for shown in (packed, site_page(doubling), doubling.grade("show", "double").stdout):
        assert "secret" not in shown and "easy" in shown and "-- code --" in shown


def test_the_terminal_and_the_site_agree(doubling):
    doubling.write(
        "events/double/statement.md",
        "# Up to $10^5$\n\nPrint $2n$ for $n \\le 10^5$, from $_ or $a,$b, for \\$5.\n\n"
        "<div>$x^2$</div>",
    )
    shown = doubling.grade("show", "double").stdout
    assert "Print 2n for n ≤ 10⁵, from $_ or $a,$b, for $5." in shown and "<div>x²</div>" in shown
    page = site_page(doubling)
    assert "Up to 10⁵" in page
    assert page.count("<math>") == 3 and "from $_ or $a,$b, for $5." in page
