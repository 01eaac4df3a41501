"""C, compiled once per entry."""

from grader.hookspecs import hookimpl
from grader.languages.base import Language


class C(Language):
    name = "c"
    extensions = (".c",)
    program = "cc"
    build = ("{program}", "-O2", "-pipe", "-pthread", "-o", "entry", "{source}", "-lm")
    product = "entry"
    run = ("./entry",)
    blank = "int main(void) { return 0; }"
    comment = "//"
    install = "sudo apt install gcc libc6-dev"
    error = r"(?:^entry\.c:(?P<line>\d+):\d+: (?:fatal )?error: |(?=undefined ref))(?P<what>.*)"


@hookimpl
def grader_languages() -> list[Language]:
    return [C()]
