r"""Numbers captions and labelled equations, and puts the numbers in for `\ref`."""

import re
from collections import Counter

_NUMBERED = re.compile(
    r"""
      \\begin\{(?:wrap)?(?P<float>figure|table)\*?\}
    | \\(?P<edge>begin|end)\{(?:equation|align|gather|multline|eqnarray)\}
    | (?P<caption> \\caption(?:of\s*\{(?P<of>figure|table)\})? \s*+ (?:\[[^\[\]]*\])? \s* \{ )
    | (?P<section> \\section\s*\{ )
    | \\label\s*\{(?P<label>[^{}]*)\}
    """,
    re.VERBOSE,
)
_REFERENCE = re.compile(r"\\(eq|auto|c|C|)ref\s*\{([^{}]*)\}")


def numbered(source: str) -> str:
    counts: Counter[str] = Counter()
    targets: dict[str, tuple[str, int]] = {}
    floating, latest, in_equation = "Figure", "Section", False

    def count(match: re.Match[str]) -> str:
        nonlocal floating, latest, in_equation
        if match["float"]:
            floating = match["float"].title()
        elif match["edge"]:
            in_equation = match["edge"] == "begin"
        elif match["caption"]:
            latest = (match["of"] or floating).title()
            counts[latest] += 1
            return rf"\caption{{{latest} {counts[latest]}: "
        elif match["section"]:
            latest = "Section"
            counts[latest] += 1
        elif in_equation:
            counts["Equation"] += 1
            targets[match["label"]] = "Equation", counts["Equation"]
            return rf"\label{{{counts['Equation']}}}"
        else:
            targets[match["label"]] = latest, counts[latest]
            return ""
        return match[0]

    def refer(match: re.Match[str]) -> str:
        if match[2] not in targets:
            return "?"
        kind, number = targets[match[2]]
        return {"": f"{number}", "eq": f"({number})"}.get(match[1], f"{kind}~{number}")

    counted = _NUMBERED.sub(count, source)
    return _REFERENCE.sub(refer, counted)


def with_numbers_last(equation: str, has_lines: bool) -> str:
    r"""Shows each `\label` that `numbered` left in an equation, at the end of its line."""
    label = r"\\label\{(\d+)\}(.*?)" + (r"(?=\\\\|\Z)" if has_lines else r"\Z")
    return re.sub(label, r"\2 \\qquad (\1)", equation, flags=re.DOTALL)
