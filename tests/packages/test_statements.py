"""A package's statements: how they are converted, and how the site and the terminal show them."""

import base64
import io
import re
import subprocess
import sys
from html.parser import HTMLParser

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image
from rich.console import Console
from rich.markdown import Markdown

from grader.core.reports.event.prose import terminal_statement
from grader.core.reports.maths.unicode import as_unicode
from grader.model.blob import MemoryBlob, as_blob
from grader.plugins.kattis.statements import read_statements, stated_title
from grader.plugins.site.markup import statement
from grader.plugins.site.mathml import as_mathml
from grader.statements.pdf_pages import draw_pages
from grader.statements.sources import UnusableFile

STYLE = re.compile(r"--width: \d+%|text-align:\w+|--(on-light|on-dark|fill): #[0-9a-f]{6}")
PDF = b"""%PDF-1.4
1 0 obj <</Type /Catalog /Pages 2 0 R>> endobj
2 0 obj <</Type /Pages /Kids [3 0 R] /Count 1>> endobj
3 0 obj <</Type /Page /Parent 2 0 R /MediaBox [0 0 200 100] /Contents 4 0 R
  /Resources <</Font <</F <</Type /Font /Subtype /Type1 /BaseFont /Helvetica>>>>>>>> endobj
4 0 obj <</Length 43>> stream
BT /F 12 Tf 20 50 Td (Add *two* up.) Tj ET
endstream endobj
trailer <</Root 1 0 R>>
"""


def picture(kind="png", size=(4, 3), mode="RGB"):
    saved = io.BytesIO()
    Image.new(mode, size).save(saved, kind)
    return saved.getvalue()


def blobs(files):
    return {name: as_blob(data) for name, data in files.items()}


def convert(name, source, files=None, constants=None):
    """Also checks that the result comes back unchanged from a pack."""
    markdown = read_statements(blobs({name: source, **(files or {})}), constants or {})["en"]
    assert read_statements(blobs({"problem.en.md": markdown}), {})["en"] == markdown
    return markdown.strip()


def latex(source, files=None, constants=None):
    return convert("problem.tex", source, files, constants)


def markdown(source, files=None, constants=None):
    return convert("problem.en.md", source, files, constants)


def page(text):
    return str(statement(text)[1])


def printed(renderable):
    console = Console(width=100, file=io.StringIO())
    console.print(renderable)
    return "\n".join(line.rstrip() for line in console.file.getvalue().split("\n")).strip("\n")


def terminal(text):
    return printed(terminal_statement(text))


def embedded(text):
    return Image.open(io.BytesIO(base64.b64decode(re.search(r"base64,([^#)]*)", text)[1])))


def assert_harmless(html):
    class Checker(HTMLParser):
        def handle_starttag(self, tag, attributes):
            assert tag not in ("script", "svg", "iframe", "style", "input", "maction")
            for name, value in attributes:
                assert not name.startswith("on")
                assert name != "src" or value.startswith("data:image/")
                assert name != "href" or (tag == "a" and value.startswith(("http", "#fn")))
                assert name != "style" or all(map(STYLE.fullmatch, value.split("; ")))

    Checker().feed(html)


# Finding statements


def test_a_statement_is_read_only_when_asked_for_and_only_once():
    reads = []

    class Counted(MemoryBlob):
        def chunks(self):
            reads.append(self)
            return super().chunks()

    names = ["problem.pt-BR.md", "problem.tex", "problem.en.pdf", "solution.tex", "a/problem.sv.md"]
    statements = read_statements({name: Counted(b"Hello") for name in names}, {})
    assert list(statements) == ["en", "pt-br"]
    assert "en" in statements and statements.get("sv") is None and not reads
    assert statements["en"] == statements["en"] == "Hello\n"
    assert len(reads) == 1


def test_grading_a_package_converts_no_statement(contest, package):
    package.write("problem_statement/problem.tex", r"Double $n$.")
    imported = contest.grade("events/", env={"PYTHONPROFILEIMPORTTIME": "1"}, fork=False).stderr
    assert "grader.statements" in imported
    assert "pylatexenc" not in imported


def test_the_libraries_are_not_imported_until_needed():
    script = r"""
import sys
from grader.plugins.kattis.statements import read_statements, stated_title
from grader.model.blob import as_blob
from grader.core.reports.event.prose import terminal_statement
from grader.plugins.site.markup import statement
files = {"problem.tex": as_blob(r"\problemname{Sum} $x$")}
list(read_statements(files, {})), stated_title(files), terminal_statement("a"), statement("a")
assert not {"pylatexenc", "latex2mathml", "PIL", "pypdfium2"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.parametrize(
    ("source", "title"),
    [
        (r"\problemname{Two Sums}", "Two Sums"),
        (r"\problemname{V\"{a}rlden \& co}", "Världen & co"),
        ("\\problemname{$x^2$}\n%% plainproblemname: x squared\n", "x squared"),
        ("% \\problemname{Old}\n\\def\\n{New}\\problemname{\\n}", "New"),
        (r"\problemname{\problemyamlname}", None),
        (r"\problemname{}", None),
        (b"\0\xff", None),
    ],
)
def test_the_title(source, title):
    assert stated_title(blobs({"problem.tex": source})) == title


@pytest.mark.parametrize("title", [r"\sqrt[" * 40, r"\'{" * 40 + "a" + "}" * 40], ids=["[", "{"])
def test_a_title_that_is_nested_too_deep_stays_as_typed(title):
    assert stated_title(blobs({"problem.tex": rf"\problemname{{{title}}}"})) == title


def test_the_english_title_is_preferred():
    files = {"problem.da.tex": r"\problemname{Hej}", "problem.en.tex": r"\problemname{Hi}"}
    assert stated_title(blobs(files)) == "Hi"


# LaTeX


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (r"\problemname{Sum} \noindent Add. \nextsample \remainingsamples", "Add."),
        (r"``a'' <<b>> c--d---e~f\ldots", "“a” «b» c–d—e\u00a0f…"),
        (r"\"a \c{c} \ss{} 5\% \$1 a\_b", r"ä ç ß 5% \$1 a\_b"),
        (r"\^{}\~{} na\"{\i}ve", r"^\~ naïve"),
        (r"{\bf a {\it b}} \sout{c} {\tt --d} {\Large e}", "**a *b*** ~~c~~ `--d` e"),
        (r"\verb|a%b| \texttt{\{x\}}", "`a%b` `{x}`"),
        ("\\begin{lstlisting}[language=C]\n a % b\n\\end{lstlisting}", "```\n a % b\n```"),
        (r"\section*{A}\subsection{B}\begin{Input}c\end{Input}", "## A\n\n### B\n\n## Input\n\nc"),
        ("a\\ldots\n\n- b\\\\ 1. c", "a…\n\n\\- b\\\n1\\. c"),
        (r"Go!\href{http://a.example/b%20c}{here}", r"Go\![here](http://a.example/b%20c)"),
        (r"a\footnote{b}(c)", "a[^1]\\(c)\n\n[^1]: b"),
        (r"\epigraph{a}{b}", "> a\n>\n> — b"),
        (
            r"\begin{itemize}\item a\begin{enumerate}\item b\end{enumerate}\item c\end{itemize}",
            "- a\n\n  1. b\n- c",
        ),
        (r"$a<b$ \(c\) \[d\]", "$`a<b`$ $`c`$\n\n```math\nd\n```"),
        (
            r"\begin{align*}a&=b\end{align*}",
            "```math\n\\begin{aligned}\na&=b\n\\end{aligned}\n```",
        ),
        (r"\newcommand{\s}[2][n]{#2_#1}\def\N{10^5}$\s{a}\le\s[k]b\N$", r"$`a_n\le b_k10^5`$"),
        (r"\newenvironment{n}[1]{#1: }{!}\begin{n}{Note}a\end{n}", "Note: a!"),
        (r"\let\old\emph \renewcommand{\emph}[1]{\old{#1!}}\emph{a}", "*a!*"),
        (
            r"\def \htmlPixelsInCm {45} \fancy{a} \odd b",
            "a \\\\odd b\n\n" + r"\[Not shown as LaTeX would show it: \\fancy, \\odd\]",
        ),
        (
            r"\begin{tikzpicture}\draw (0,0);\end{tikzpicture}",
            r"\[A drawing that needs TeX is left out\]",
        ),
    ],
)
def test_latex(source, expected):
    assert latex(source) == expected


def test_emphasis_holds_between_letters_and_punctuation():
    assert page(latex(r"a\textbf{(b)}c")) == "<p>a<strong>(b)</strong>c</p>\n"


def test_merged_cells_keep_the_columns_in_line():
    source = r"""\begin{tabular}{|l|*{2}{c}|} \hline
        \multicolumn{2}{c}{Group} & Size \\ \hline
        \multirow{2}{*}{a} & b & $|s|$ \\ \cline{2-3} & c & d \\ \hline \end{tabular}"""
    assert latex(source).split("\n") == [
        "| [Group]{colspan=2} |  | Size |",
        "| --- | :-: | :-: |",
        r"| [a]{rowspan=2} | b | $`\|s\|`$ |",
        "|  | c | d |",
    ]


def test_a_grid_of_numbers_has_no_header():
    assert latex(r"\begin{tabular}{ll}1&2\\\hline 3&4\end{tabular}").startswith("|  |  |\n")


def test_constants_and_included_files():
    source = r"\input{parts/a} $\constant{n.tex}$ \constant{n.value} \constant{p} \timelimit{}s"
    constants = {"n": "1000", "n.tex": "10^3", "p": "5%", "timelimit": "2"}
    assert latex(source, {"parts/a.tex": "A"}, constants) == "A $`10^3`$ 1000 5% 2s"


@pytest.mark.parametrize(
    "source",
    [
        "a % secret",
        "a\\\\% secret",
        "$a % secret\n$",
        "\\begin{align*}a % secret\n\\end{align*}",
        "\\def\\x{a % secret\n}\\x",
        "\\url{a % secret\n}",
        "\\begin{verbatim} a % secret",
        "\\verb|a % secret",
        "{" * 2000 + "a % secret",
        r"\begin{comment}secret\end{comment}a",
        r"\iffalse secret \ifx ab \fi secret \else a \fi",
        r"\newif\ifjury \juryfalse \ifjury secret \fi a",
        r"a \end{document} secret",
        r"\input{other}",
    ],
    ids=lambda source: source[-30:],
)
def test_what_is_commented_out_never_comes_through(source):
    converted = latex(source, {"other.tex": "a % secret"})
    assert "a" in converted and "secret" not in converted


@pytest.mark.parametrize(
    "source",
    [
        r"\def\a{x\a}\a",
        r"\def\a#1{#1#1}\a\a",
        r"\def\a#1{#1#1#1#1}" + r"\a{" * 30 + "x" + "}" * 30,
        r"\input{loop}",
        r"\section[" * 40,
        r"\caption" + " " * 50_000 + "a",
        r"\begin{quote}" * 500,
        r"} $ \end{itemize} \textbf{",
    ],
    ids=lambda source: source[:20],
)
def test_runaway_and_broken_latex_ends_with_the_rest_readable(source):
    converted = latex(f"Start {source} end", {"loop.tex": r"\input{loop}\input{problem}"})
    assert "Start" in converted and "end" in converted and len(converted) < 500_000


@pytest.mark.parametrize("name", ["problem.tex", "problem.md", "problem.pdf"])
def test_a_file_that_is_no_statement_becomes_a_notice(name):
    assert f"{name} cannot be shown" in convert(name, b"\0\0\xff\x81")


# Images


def test_a_figure_has_its_width_caption_and_number():
    source = r"""See \ref{f}. \begin{figure}[h] \centering \begin{minipage}{8cm}
        \includegraphics[width=0.5\textwidth]{./a_1} \caption{A tree}\label{f}
        \end{minipage} \end{figure}"""
    converted = latex(source, {"a_1.png": picture()})
    assert terminal(converted) == "See 1.\n\n[Image: a_1]\nFigure 1: A tree"
    assert 'class="figure beside" style="--width: 25%"><img src="data:image/png;' in page(converted)


def test_an_illustration_goes_beside_the_text():
    converted = latex(r"\illustration{0.3}{a.jpg}{By me} Text", {"a.jpg": picture("jpeg")})
    assert '<p class="figure aside-text" style="--width: 30%">' in page(converted)


def test_a_pdf_figure_is_drawn():
    assert embedded(latex(r"\includegraphics{a}", {"a.pdf": PDF})).size == (400, 200)


def test_a_pdf_statement_has_its_pages_and_its_text():
    assert terminal(convert("problem.pdf", PDF)) == "[Image: page 1]\n\nAdd *two* up."


def test_drawing_a_pdf_is_given_up_in_time():
    with pytest.raises(UnusableFile, match="too long"):
        draw_pages(PDF, 1, seconds=0.001)


def test_a_large_image_is_shrunk():
    files = {"a.jpg": picture("jpeg", (5600, 400))}
    assert embedded(latex(r"\includegraphics{a}", files)).size == (1400, 100)


def test_an_image_that_cannot_be_shown_is_named():
    files = {"huge.png": picture(size=(9000, 9000), mode="1"), "bad.png": b"<script>"}
    for name, why in [("huge", "pixels"), ("bad", "damaged"), ("../gone", "not in the")]:
        assert re.search(
            f"{name} is left out: .*{why}", latex(rf"\includegraphics{{{name}}}", files)
        )


def test_the_images_of_a_statement_share_their_room():
    converted = markdown("![a](a.svg)\n\n" * 4, {"a.svg": f"<svg>{' ' * 2_500_000}</svg>"})
    assert converted.count("data:image/svg+xml") == converted.count("too large") == 2


# Markdown


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("$a*b*c$ costs $5 or $6", r"$`a*b*c`$ costs \$5 or \$6"),
        ("`$a$`\n\n```\n$b$\n```\n\n    $c$", "`$a$`\n\n```\n$b$\n```\n\n    $c$"),
        ("- a\n  $$\n  b\n  - c\n  $$", "- a\n  ```math\n  b\n  - c\n  ```"),
        ("> $a\n> + b$", "> $`a + b`$"),
        ("| a |\n|---|\n| $$b$$ |", "| a |\n|---|\n| $`b`$ |"),
        (r"$\newcommand{\N}{9}$$\N$", "$`9`$"),
        ("{{n}} ${{n.tex}}$ {{other}}{{nextsample}}{{remainingsamples}}", "8 $`2^3`$ {{other}}"),
        ("# Input\n\nOutput\n===", "## Input\n\nOutput\n---"),
        ("<b>a</b><!-- secret\n\n    secret -->", "**a**"),
    ],
)
def test_markdown(source, expected):
    assert markdown(source, constants={"n": "8", "n.tex": "2^3"}) == expected


@pytest.mark.parametrize(
    "source", ['![x](a%20b.svg "t")', "![x][r]\n\n[r]: <a b.svg>", '<img alt="x" src="a b.svg">']
)
def test_a_markdown_image_is_embedded(source):
    html = page(markdown(source, {"a b.svg": "<svg onload='alert(1)'/>"}))
    assert '<img src="data:image/svg+xml;base64,' in html and 'alt="x"' in html
    assert_harmless(html)


# Showing it


@pytest.mark.parametrize(
    ("tex", "expected"),
    [
        (r"1 \le n \leq 2 \cdot 10^5", "1 ≤ n ≤ 2 · 10⁵"),
        (r"a_1, \ldots, a_{i+1}, p_A, 2^{n/2}", "a₁, …, aᵢ₊₁, p_A, 2^(n/2)"),
        (r"-10^{-6} \not= |-x|", "−10⁻⁶ ≠ |−x|"),
        (r"\frac{a+1}{2} + \frac{1}{2\pi} + \frac12 x", "(a + 1)/2 + 1/(2π) + (1/2)x"),
        (r"\sum_{i=1}^n \sqrt{x+1} \bmod m", "∑ᵢ₌₁ⁿ √(x + 1) mod m"),
        (r"n \log n \in \mathbb{R}, \max(a,b)", "n log n ∈ ℝ, max(a, b)"),
        (r"5,000,000 + 1{,}000 + (1, 100)", "5,000,000 + 1,000 + (1, 100)"),
        (r"x^", "x^"),
        (r"\def\a{\a\a}\a", r"\def\a{\a\a}\a"),
    ],
)
def test_maths_in_the_terminal(tex, expected):
    assert terminal(f"$`{tex}`$") == expected


def test_nested_accents_add_one_mark_each():
    assert as_unicode(r"\vec{" * 40 + "xy" + "}" * 40, False) == "x{0}y{0}".format("\u20d7" * 40)


def test_displayed_maths_and_footnotes_in_the_terminal():
    source = r"a\footnote{b} \[\begin{cases}1 & x \\ 22 & \text{if $y$}\end{cases}\]"
    lines = terminal(latex(source)).split("\n")
    assert lines[:4] == ["a[1]", "", "    {1   x", "     22  if y"]
    assert lines[-1] == " 1 b"


def test_maths_cannot_steer_the_terminal():
    assert terminal("$`\\unicode{x202e} \\text{\x1b[2J}`$").isprintable()


def test_maths_on_the_site_is_mathml():
    html = page("$`a_i`$\n\n```math\n\\frac12\n```")
    assert "<msub><mi>a</mi><mi>i</mi></msub>" in html
    assert '<math display="block"><mrow><mfrac>' in html


def test_a_native_statement_is_shown_as_ever():
    text = "# T\n\nSet $x to $y, $$ or `$a` and ^[a-z] or [^0-9].\n\n- [a](http://b.example)"
    assert terminal(text) == printed(Markdown(text, hyperlinks=False))
    assert "Set $x to $y, $$ or <code>$a</code> and ^[a-z] or [^0-9]." in page(text)


@pytest.mark.parametrize(
    "text",
    [
        r"$`\text{<script>alert(1)</script>}`$",
        r"$`\text{&#x3C;script&#x3E;}`$",
        r"$`\href{javascript:alert(1)}{a} \style{position:fixed}{b} \class{c}{d}`$",
        r'$`\color{red" onclick="alert(1)}a \hspace{1" onclick="a}`$',
        "```math\n</math><script>^\n```",
        '<svg onload="alert(1)"></svg> <img src="https://a.example/b.png" onerror="a">',
        "![a](https://a.example/b.png) ![b](data:text/html;base64,AA) [c](javascript:alert(1))",
        "[a](data:image/svg+xml;base64,AAAA) ![b](data:image/png;base64,AA#width=1;color:red)",
        '[^"><script>]\n\n[^"><script>]: a',
    ],
)
def test_nothing_in_a_statement_runs_or_fetches(text):
    for converted in (text, markdown(text), latex(text)):
        assert_harmless(page(converted))


_FRAGMENTS = r"""
    { } [ ] $ $$ & ^ _ % # \ \\ ` * ! < > | ( ) a 1 . - \textbf \texttt \verb \item \def \x \frac
    \begin{tabular} \end{tabular} \begin{itemize} \end{itemize} \href \footnote \caption \" \sqrt
    \illustration \multicolumn \left \right \text \[ \] \overset \input \iffalse \fi \section
    \begin{enumerate} \end{enumerate} \label \ref \color{red} \cellcolor{red} \multirow{-2}{*}
    \subfloat \underline ]{.label} ]{colspan=2} ]{fill=#000000} []{.break}
"""


@settings(max_examples=150)
@given(st.lists(st.sampled_from([*_FRAGMENTS.split(), " ", "\n", "\n\n"]), max_size=25))
def test_any_source_can_be_shown(fragments):
    for name in ("problem.tex", "problem.md"):
        converted = read_statements(blobs({name: "".join(fragments)}), {})["en"]
        terminal(converted)
        assert_harmless(page(converted))


_MATHS = r"""
    { } [ ] ^ _ & \\ | ( ) - x 1 , \frac \sqrt \sum \left \right \hat \underline \overset \binom
    \text \mathbb \log \not \limits \hspace \unicode{xD800} \begin{cases} \end{cases}
"""


@given(st.lists(st.sampled_from(_MATHS.split()), max_size=12).map(" ".join), st.booleans())
def test_any_formula_can_be_shown(tex, is_display):
    assert_harmless(as_mathml(tex, is_display))
    assert is_display or "\n" not in as_unicode(tex, is_display)
