"""A LaTeX statement keeps its meaning on the site, in a terminal and in the pack, or says so."""

import re
from zipfile import ZipFile

import pytest

from tests.packages.test_statements import assert_harmless, latex, markdown, page, picture, terminal

NOTICE = "Not shown as LaTeX would show it: "


def words(source, files=None):
    return " ".join(terminal(latex(source, files)).split())


def within(name, body, options=""):
    return rf"\begin{{{name}}}{options} {body} \end{{{name}}}"


def listed(body, options=""):
    return within("enumerate", body, options)


def table(body, columns="ll"):
    return within("tabular", body, f"{{{columns}}}")


def cells(source):
    """Each row's cells on the site, with how far they are merged."""
    rows = re.findall(r"<tr>(.*?)</tr>", page(latex(source)).partition("<tbody>")[2], re.DOTALL)
    rows = [re.sub(r' (?:style|class)="[^"]*"|</?span>', "", row) for row in rows]
    return [["".join(cell) for cell in re.findall(r"<td ?(.*?)>(.*?)</td>", row)] for row in rows]


# Lists and references

TWO = r"\item x \item\label{k} y"


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("", "1 x 2 y 2"),
        ("[(a)]", "(a) x (b) y b"),
        ("[I.]", "I. x II. y II"),
        ("[{Case} 1:]", "Case 1: x Case 2: y 2"),
        (r"[label=\textbf{(\roman*)}, start=4, nosep]", "(iv) x (v) y (v)"),
        (r"[label={R\arabic*,}, ref=\Alph*]", "R1, x R2, y B"),
        ("[start=0]", "0 x 1 y 1"),
        (r"\setcounter{enumi}{6}", "7 x 8 y 8"),
        (r"\addtocounter{enumi}{-2}", "-1. x 0. y 0"),
        (r"\renewcommand{\theenumi}{\Alph{enumi}}", "A. x B. y B"),
        (r"\item[*] w", "* w 1. x 2. y 2"),
    ],
)
def test_an_item_has_its_label_and_a_reference_has_its_number(options, expected):
    assert words(listed(TWO, options) + r"\ref{k}") == expected


def test_references_to_nested_items():
    inner = listed(r"\item\label{b} b" + listed(r"\item c \item d \label{d}"))
    source = r"\ref{b} \autoref{d} \eqref{a}" + listed(rf"\item z \item a {inner} \label{{a}}")
    assert words(source) == "2a item 2(a)ii (2) 1 z 2 a (a) b i. c ii. d"


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (listed(r"\item a") + listed(r"\item b") + listed(r"\item c"), "1 a 1 b 1 c"),
        (listed(r"\item a") + "so" + listed(r"\item b", "[resume]"), "1 a so 2 b"),
        (r"\setlist[enumerate]{label=\alph*)}" + listed(r"\item x"), "a) x"),
        (listed(r"\def\labelenumi{Q\theenumi}\item a") + listed(r"\item b"), "Q1 a 1 b"),
        (listed(r"\item a" + listed(r"\item b", r"[label*=\arabic*.]")), "1 a 1.1. b"),
        (within("itemize", r"\item[+] a \item b \item {[c]}"), "+ a • b • [c]"),
        (r"\newcounter{n}\stepcounter{n}\then, \setcounter{n}{\value{n}+8}\Roman{n}", "1, IX"),
        (r"\section{A}\section{B}\label{b} see \ref{b}", "A 2 B see 2"),
        (r"a\footnote{b\label{n}} \ref{n}", "a[1] 1 " + "-" * 100 + " 1 b"),
        (within("align", r"a\\ b\nonumber\\ c\label{c}") + r"\eqref{c}", "a (1) b c (2) (2)"),
        (within("equation", r"a\tag{X}\label{c}") + r"\eqref{c}", "a (X) (X)"),
    ],
)
def test_numbering(source, expected):
    assert words(source) == expected


@pytest.mark.parametrize(
    "part",
    [
        r"\begin{subfigure}{.4\textwidth}IMAGE\caption{NAME}\label{NAME}\end{subfigure}",
        r"\begin{minipage}{.4\textwidth}IMAGE\subcaption{NAME\label{NAME}}\end{minipage}",
        r"\subfloat[NAME]{IMAGE\label{NAME}}",
        r"\subfigure[NAME\label{NAME}]{IMAGE}",
        r"\subcaptionbox{NAME\label{NAME}}{IMAGE}",
    ],
)
def test_subfigures_have_letters_and_stand_side_by_side(part):
    part = part.replace("IMAGE", r"\includegraphics[width=4cm]{p}")
    parts = part.replace("NAME", "x") + r"\hfill" + part.replace("NAME", "y")
    source = within("figure", r"\caption{One}") + within(
        "figure", parts + r"\caption{Two}\label{f}"
    )
    source, files = source + r"\ref{y} of \autoref{f}", {"p.png": picture()}
    shown = "Figure 1: One [Image: p] (a) x [Image: p] (b) y Figure 2: Two 2b of Figure 2"
    assert words(source, files) == shown
    html = page(latex(source, files))
    assert (html.count('class="figures"'), html.count("figure beside")) == (1, 2)


# Tables


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (table(r"a&b\\ & \\ \\ c&d\\ \hline"), [["a", "b"], ["", ""], ["", ""], ["c", "d"]]),
        (table(r"&\\ \hline a&b\\ &"), [["", ""], ["a", "b"], ["", ""]]),
        (table(r"a\\ \\ b\\", "l"), [["a"], [""], ["b"]]),
        (table(r"\multicolumn{2}{c}{1}\\ 2&3"), [['colspan="2"1'], ["2", "3"]]),
        (table(r"\multirow{2}{*}{a}&1\\ &2"), [['rowspan="2"a', "1"], ["2"]]),
        (table(r"&1\\ \multirow{-2}{*}{a}&2"), [['rowspan="2"a', "1"], ["2"]]),
        (table(r"\multirow{2}{*}{a}&1\\ b&2"), [["a", "1"], ["b", "2"]]),
        (table("1&2", r"r@{:}>{\tt}l"), [["1:", "<code>2</code>"]]),
    ],
)
def test_a_table_keeps_its_shape(source, expected):
    assert cells(source) == expected


def test_a_column_of_maths_and_a_cell_of_several_lines():
    source = table(r"\hline x_1 & \makecell{1 2\\3}", ">{$}c<{$}l")
    assert latex(source).endswith("| $`x_1`$ | 1 2[]{.break}3 |")
    assert "1 2<br />" in page(latex(source))


def test_the_terminal_shows_blank_merged_and_filled_cells():
    source = table(r"\multicolumn{2}{c}{1}\\ &\\ \rowcolor{red!20} 2 & \cellcolor{black}")
    rows = [line.split("│")[1:-1] for line in terminal(latex(source)).split("\n") if "│" in line]
    expected = [["1", "(←)"], ["", ""], ["[on light red: 2]", "[on black]"]]
    assert [[cell.strip() for cell in row] for row in rows] == expected


# Colours and spaces


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (r"\textcolor{red}{a \textbf{b}} c", "[a **b**]{color=#ff0000} c"),
        (r"{\color{red!50!blue}a} b", "[a]{color=#800080} b"),
        (r"\definecolor{x}{HTML}{102030}\colorlet{y}{x}\colorbox{y}{a}", "[a]{background=#102030}"),
        (r"\textcolor[cmyk]{1,0,0,0}{a}\color{Teal}b", "[a]{color=#00ffff}[b]{color=#008080}"),
        (r"\definecolor{x}{RGB}{1,2,3}$\color{x}a$", r"$`\color{#010203}a`$"),
        (r"Go!\underline{a}", r"Go\![a]{.underline}"),
        (r"\verb*|a  b| \verb| c  | \texttt{d\ \ e~~f}", "`a␣␣b` `  c   ` `d  e  f`"),
        ("\\begin{verbatim}\n\n a\n\n\\end{verbatim}", "```\n\n a\n\n```"),
        (r"if a\\ \quad b", "if a\\\n&#8195;b"),
    ],
)
def test_what_the_pack_holds(source, expected):
    assert latex(source) == expected
    assert_harmless(page(expected))


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (r"\textcolor{ForestGreen}{a} \colorbox{yellow}{}", "[green: a] [on yellow: ]"),
        (r"$\textcolor{red}{a}+b$", "[red: a] + b"),
        (r"\color{blue}\[a\]", "[blue: a]"),
        (r"\color{red!20}a \color{red!30}b", "[light red #ffcccc: a] [light red #ffb2b2: b]"),
        (within("itemize", r"\color{red}\item a \item b"), "• [red: a] • [red: b]"),
    ],
)
def test_the_terminal_names_colours(source, expected):
    assert words(source) == expected


def test_what_only_looks_like_a_span_stays_text():
    text = '[a-z]{3} [a]{.x} [a]{color=red} [a]{color=#000000" onclick=b} x<sup>2</sup>'
    assert terminal(markdown(text)) == text and "<span" not in page(text)
    assert words(r"[a]\{.box\}") == "[a]{.box}"


# Notices and bounds


@pytest.mark.parametrize(
    ("source", "name"),
    [
        (r"\ref{gone}", r"\ref{gone}"),
        (r"\textcolor{nosuch}{a}", "the colour nosuch"),
        (r"\cite{a}", r"\cite"),
        (r"\ifnum 1<2 a\fi", r"\ifnum"),
        (r"\rotatebox{90}{a}", r"\rotatebox"),
        (r"\includegraphics[angle=90]{a}", r"\includegraphics[angle]"),
        (within("theorem", "a"), r"\begin{theorem}"),
        (r"\def\p(#1){a}", r"the delimited arguments of \p"),
        (table("a&" * 70), "a table of more than 60 columns"),
    ],
)
def test_what_is_not_followed_is_named(source, name):
    assert words(source).endswith(f"[{NOTICE}{name}]")


@pytest.mark.parametrize(
    "source",
    [
        listed(r"\item" * 500, f"[label={'x' * 5000}]"),
        listed(rf"\item[{'x' * 5000}]\label{{k}}") + r"\ref{k}" * 500,
        r"\def\thefigure{\caption{a}}\caption{b}",
        r"\footnote{" * 500,
        table(r"a\\" * 500, f">{{{'x' * 5000}}}l"),
        table("a", "*{99}{" * 9 + "l" + "}" * 9),
        table("&" * 50 + r"\\" * 2000),
    ],
    ids=["labels", "references", "captions", "footnotes", "prefixes", "columns", "cells"],
)
def test_repetition_is_bounded(source):
    converted = latex(f"Start {source} end")
    assert "Start" in converted and "end" in converted and len(converted) < 50_000


def test_grade_show_and_the_pack_agree(contest, package):
    source = listed(r"\item\label{k} \textcolor{red}{Go}", "[(a)]") + r"See \ref{k}. \odd"
    package.write("problem_statement/problem.tex", source)
    shown = contest.grade("show", "double").stdout
    assert "(a) [red: Go]" in shown and "See a." in shown and NOTICE in shown
    contest.grade("pack", "pack.zip")
    with ZipFile(contest.root / "pack.zip") as pack:
        (name,) = (name for name in pack.namelist() if name.endswith("problem.en.md"))
        assert terminal(pack.read(name).decode()).split("\n")[0] in shown
