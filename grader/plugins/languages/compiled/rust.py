"""Rust, from a distribution or through rustup."""

from grader.languages import Language
from grader.plugins.languages import signs
from grader.plugins.languages.patterns import OWN_LINE


class Rust(Language):
    name = "rust"
    title = "Rust"
    extensions = (".rs",)
    program = "rustc"
    signs = signs.RUST
    build = (
        *("{program}", "--edition=2021", "-O", "--cfg", "ONLINE_JUDGE", "-A", "warnings"),
        *("-C", "strip=symbols", "--crate-name", "entry", "-o", "entry", "{source}"),
    )
    product = "entry"
    run = ("./entry",)
    environment = {"RUST_MIN_STACK": "{stack}000000"}
    blank = "fn main() {}"
    comment = "//"
    install = "sudo apt install rustc"
    entry_point = r"\bfn\s+main\s*\("
    error = (
        rf"^error(?:\[\w+\])?: (?P<what>.*)\n +--> {OWN_LINE}",
        rf"panicked at {OWN_LINE}:\d+:\n(?P<what>.*)",
        rf"panicked at '(?P<what>.*)', {OWN_LINE}",  # before 1.73
        r"panicked at (?:.*:\n|')(?P<what>.*?)(?:', /.*)?$",  # within the standard library
        r"^(?:error: )?(?P<what>\S.*)",
    )
    missing_module = "can't find crate|unresolved import `(?!std|core|crate|self|super)"

    def reports_error(self, errors: str) -> bool:
        return "panicked at" in errors  # in a thread, which leaves the status at 0
