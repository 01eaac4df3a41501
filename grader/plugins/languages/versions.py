"""For each language, what entries often take from a version that is not the one installed."""

from grader.plugins.languages.pitfalls import Pitfall

_PYTHON_2 = "this looks like Python 2, and only Python 3 runs here"
_SYNTAX = r"[^\n]*\n(?:.*\n)?SyntaxError"  # after the line that Python quotes

PYTHON = (
    Pitfall(_PYTHON_2, r"Missing parentheses in call to '(?:print|exec)'"),
    Pitfall(_PYTHON_2, r"name '(?:raw_input|xrange|unicode|unichr|long|basestring|cmp)' is not"),
    Pitfall(_PYTHON_2, r"no attribute '(?:has_key|iter(?:items|keys|values)|maxint|izip|imap)'"),
    Pitfall(_PYTHON_2, r"No module named '(?:Queue|c?StringIO|cPickle|sets|__builtin__)'"),
    Pitfall(_PYTHON_2, rf"^ +(?:print [^(=\n]|.* <> |.*\b\d+L\b){_SYNTAX}"),
    Pitfall(_PYTHON_2, r"^ +print *>>"),
    Pitfall("match", rf"^ +match .*:{_SYNTAX}", "3.10"),
    Pitfall("int.bit_count", r"no attribute 'bit_count'", "3.10"),
    Pitfall("itertools.pairwise", r"(?:attribute|name) 'pairwise'", "3.10"),
    Pitfall("a type such as int | None", r"for \|: '(?:type|types\.GenericAlias)'", "3.10"),
    Pitfall("the key of bisect", r"(?:bisect|insort)\w*\(\) .*keyword", "3.10", r"\bkey ?="),
    Pitfall("the strict of zip", r"zip\w*\(\) .*keyword", "3.10", r"\bstrict ?="),
    Pitfall("except*", rf"^ +except ?\*{_SYNTAX}", "3.11"),
    Pitfall("itertools.batched", r"(?:attribute|name) 'batched'", "3.12"),
    Pitfall("this way to write a type", rf"^ +(?:type \w+|(?:def|class) \w+\[){_SYNTAX}", "3.12"),
    Pitfall("reusing quotes in an f-string", r"SyntaxError: f-string: (?:unmat|expecting)", "3.12"),
)


def _on_mono(feature: str, source: str, error: str = "error CS") -> Pitfall:
    cause = f"C# runs on Mono here, which lacks {feature}"
    return Pitfall(cause, error, source=source, program="mcs")


_UNEXPECTED = r"error CS(?:1525|1519|1514|1003|1644|0116)"
# A method's head with no modifier, as only a local function has one in most programs
_LOCAL_FUNCTION = (
    r"(?:^|[;{}])[ \t]{0,40}(?:void|int|long|bool|double|string|char)(?:\[\])? \w+\([^()\n]*\)"
)
CSHARP = (
    _on_mono("top-level statements: put them in a static Main", r"\A(?!(?s:.*)\bMain\s*\()"),
    _on_mono("file-scoped namespaces", r"^namespace [\w.]+;"),
    _on_mono("records", r"\brecord (?:struct |class )?\w+ ?[({]", _UNEXPECTED),
    _on_mono("switch expressions", r"[\w)] switch\s*\{", _UNEXPECTED),
    _on_mono("local functions", _LOCAL_FUNCTION, r"Unexpected symbol `\(', expecting `,'"),
    _on_mono("new() with no type", r"= ?new ?\(", _UNEXPECTED),
    _on_mono("ranges and indexes from the end", r"\[\^|\[[\w ]{0,40}\.\.", _UNEXPECTED),
    _on_mono("nullable reference types", r"\)!|\bstring\?", r"error CS(?:1525|0453)"),
    _on_mono("collection expressions", r"= ?\[", _UNEXPECTED),
    _on_mono("implicit usings: add using System;", r"\A(?!(?s:.*)using System;)", "`Console'"),
    _on_mono("PriorityQueue", "", "`PriorityQueue"),
    _on_mono("implicit usings", "", r"missing `System[\w.]*' using directive"),
    _on_mono("much of what came after C# 7", "", r"error CS1644|Unexpected symbol `[^']*'$"),
)

_NO_MEMBER = r"\W+ (?:is not a member of|has not been declared)"
CPP = (
    Pitfall("std::format", rf"error: (?:format: No such file|\Wformat{_NO_MEMBER})", "13"),
    Pitfall("this view", rf"\W(?:zip|enumerate|adjacent|chunk|slide|stride){_NO_MEMBER}", "13"),
    Pitfall("std::print", rf"error: (?:print: No such file|\Wprint(?:ln)?{_NO_MEMBER})", "14"),
    Pitfall("std::ranges::to", rf"\Wto{_NO_MEMBER} \Wstd::ranges", "14"),
    Pitfall("std::generator", r"error: generator: No such file", "14"),
    Pitfall("this as a parameter", r"error: expected identifier before \Wthis\W", "14"),
    Pitfall("std::flat_map", r"error: flat_(?:map|set): No such file", "15"),
)
C = (
    Pitfall("C23 by default", r"error: \W(?:nullptr|constexpr)\W undeclared", "15"),
    Pitfall("bool with no <stdbool.h>", r"error: unknown type name \Wbool\W", "15"),
)
JAVA = (
    Pitfall("a record", r"^ *(?:\w+ )*record \w+\(", "16"),
    Pitfall("Stream.toList", r"symbol: +method toList\(\)\n.*Stream", "16"),
    Pitfall(
        "this method of collections",
        r"symbol: +method (?:(?:get|add|remove)(?:First|Last)|reversed)\(.*\n.*(?:List|Set)<",
        "21",
    ),
    Pitfall("Math.clamp", r"symbol: +method clamp\(.*\n.*class Math", "21"),
    Pitfall("a switch on patterns", r"patterns in switch statements are a preview", "21"),
    Pitfall(
        "main outside a class", r"class, interface|unnamed class|implicitly", "25", r"^void main"
    ),
    Pitfall("the class IO", r"symbol: +variable IO$", "25"),
)
KOTLIN = (
    Pitfall(
        "this function", r"reference:? '?(?:sumOf|m(?:ax|in)(?:Of|By)?OrNull|removeLast)", "1.4"
    ),
    Pitfall("ArrayDeque with no import", r"reference:? '?ArrayDeque", "1.4"),
    Pitfall("this function", r"reference:? '?(?:lowercase|uppercase|digitToInt|code)\b", "1.5"),
    Pitfall("readln", r"reference:? '?readln", "1.6"),
    Pitfall("the operator ..<", r"\w ?\.\.< ?\w", "1.8"),
)
GO = (
    Pitfall("this built-in function", r"undefined: (?:min|max|clear)$", "1.21"),
    Pitfall(
        "this package", r"package (?:slices|maps|cmp)\b|find package \"(?:slices|maps)", "1.21"
    ),
    Pitfall(
        "range over a number", r"cannot range over .*\b(?:int\d*|untyped int constant)\)", "1.22"
    ),
)
RUBY = (
    Pitfall("Set with no require", r"uninitialized constant Set\b", "3.2"),
    Pitfall("the parameter it", r"undefined local variable or method .it'", "3.4"),
)
PHP = (
    Pitfall("this function", r"undefined function (?:json_validate|str_(?:in|de)crement)\(", "8.3"),
    Pitfall("this function", r"undefined function array_(?:find|find_key|any|all)\(", "8.4"),
    Pitfall("this function", r"undefined function array_(?:first|last)\(", "8.5"),
)
