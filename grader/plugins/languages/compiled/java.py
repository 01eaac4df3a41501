"""Java, with a class of any name and in any package."""

import re
from pathlib import PurePath

from grader.plugins.languages import signs, versions
from grader.plugins.languages.binding import DOUBLE_QUOTED, SINGLE_QUOTED
from grader.plugins.languages.compiled.jvm import COMPILER_OPTIONS, JAVA, JvmLanguage

_TOKEN = re.compile(
    rf'//[^\n]*|/\*.*?(?:\*/|\Z)|"""(?:\\.|.)*?(?:"""|\Z)|{DOUBLE_QUOTED}|{SINGLE_QUOTED}'
    r"|(?P<kept>[\w$]+|[{}();])",
    re.DOTALL,
)
_TYPES = ("class", "interface", "enum", "record")
_LONGEST_NAME = 240  # bytes; a file system allows no more


class Java(JvmLanguage):
    name = "java"
    title = "Java"
    extensions = (".java",)
    program = "javac"
    signs = signs.JAVA
    pitfalls = versions.JAVA
    # Joining strings inline saves each case the 40 ms in which the JVM would link them.
    build = (
        *("{program}", *COMPILER_OPTIONS, "-encoding", "UTF-8", "-proc:none"),
        *("-XDstringConcat=inline", "-d", ".built", "{sources}"),
    )
    run = (*JAVA, "-cp", ".built", "@.built/main")
    blank = "class Main { public static void main(String[] args) {} }"
    install = "sudo apt install default-jdk-headless"
    entry_point = r"\bvoid\s+main\s*\("
    missing_module = r"package (?!java\.)[a-z]\w*\.[\w.]+ does not exist"

    def file_name(self, name: str, source: str) -> str:
        public = _public_type(source)
        return str(PurePath(name).with_name(f"{public}.java")) if public else name


def _public_type(source: str) -> str | None:
    """The name of the type that it declares as public, outside all others."""
    depth, is_public, previous = 0, False, ""
    for token in filter(None, (match["kept"] for match in _TOKEN.finditer(source))):
        if token in ("{", "("):
            depth += 1
        elif token in ("}", ")"):
            depth -= 1
        if depth == 0 and token in ("}", ";"):
            is_public = False
        elif depth == 0:
            if is_public and previous in _TYPES:
                return token.encode()[:_LONGEST_NAME].decode(errors="ignore")
            is_public, previous = is_public or token == "public", token
    return None
