"""For each language, patterns for what its programs usually hold and those of others do not."""

_START = r"^[ \t]{0,40}"

C = (
    rf"{_START}#[ \t]*include[ \t]*[<\"]",
    rf"{_START}(?:int|signed|int32_t)\s+main[ \t]*\(",
    r"(?<![\w.])scanf[ \t]*\(",
)
# Nearly all of C is C++ too.
CPP = (
    *C,
    rf"{_START}#[ \t]*include[ \t]*<(?:[a-z_]+|bits/\w+\+\+\.h)>",
    r"\busing\s+namespace\s+std\b",
    r"\bstd::(?:c(?:in|out)|vector|endl|string\b(?!::))|\bcout[ \t]*<<|\bcin[ \t]*>>",
    r"\*[ \t]*\w+[ \t]*=[ \t]*new\s+\w|\bdelete[ \t]*\[\]|\btemplate[ \t]*<|\bpublic:",
)
CSHARP = (
    rf"{_START}using\s+(?:static\s+)?System\b",
    r"\bConsole\.(?:Write|Read|In\b|Out\b)",
    r"\bstatic\s+\w+\s+Main[ \t]*\(",
)
JAVA = (
    rf"{_START}import\s+java\.[\w.*]+;",
    r"\bSystem\.out\.print|\bIO\.(?:print|readln)",
    r"\bvoid\s+main[ \t]*\([ \t]*(?:final )?String|\bnew\s+(?:Scanner|BufferedReader)\(",
)
KOTLIN = (r"\bfun\s+main[ \t]*\(", r"\breadln\(\)\.|\breadLine\(\)!!", rf"{_START}val \w+ ?[:=]")
GO = (r"^package main\b", r"\bfunc\s+main[ \t]*\(", r"\bfmt\.[A-Z]")
RUST = (r"\bfn\s+main[ \t]*\(", r"\bprintln!\(", r"\blet\s+mut\b", r"^use std::")
HASKELL = (r"^main[ \t]*(?:::|=)", r"\b(?:putStrLn|getLine|readLn|getContents)\b(?!\()")
PYTHON = (
    r"\A#!.*(?:python|pypy)",
    r"(?<![\w.$])(?:raw_)?input\((?:\"\"|'[^'\n]{0,80}')?\)|\bsys\.std(?:in|out)\b",
    r"^(?:from [\w.]+ import |import (?:sys|math|os|re|collections|itertools|heapq)\b)",
    rf"{_START}(?:def \w+\(.{{0,200}}\)|for [\w, ]{{1,80}} in .{{1,200}}):[ \t]*$",
)
JAVASCRIPT = (
    r"\A#!.*node",
    r"\bconsole\.log\(|\bprocess\.std(?:in|out)\b|\breadFileSync\b",
    r"\b(?:const|let|var) [\w{}, ]{1,80}= ?require\(",
)
PERL = (
    r"\A#!.*perl",
    r"^use (?:strict|warnings|v?5\.)|\bmy[ \t]*\(?[$@%]\w",
    r"<STDIN>|[=(*][ \t]*<>",
)
RUBY = (r"\A#!.*ruby", r"\bgets(?:\.\w|[ \t]*$)|\.to_i\b|\bSTDIN\.\w", rf"{_START}puts (?!\()")
PHP = (r"<\?(?:php\b|=|\s)",)
LUA = (r"\A#!.*lua", r"\bio\.(?:read|write|lines)\b", rf"{_START}local (?:function\b|[\w, ]+ = )")
BASH = (
    r"\A#!.*\b(?:ba)?sh\b",
    r"(?:^|[;|&])[ \t]{0,40}(?:while )?read (?:-\w+ )?[A-Za-z_]\w*(?:[ ;]|$)|\$\(\(",
    rf"{_START}(?:fi|done|esac)\b",
    rf"{_START}(?:python3?|pypy3|perl|ruby|node|awk|php|lua) +[-'\"<]",  # which it hands a program
)
