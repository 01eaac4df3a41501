"""Bash, with the system's own commands."""

from grader.languages import Language
from grader.plugins.languages import signs
from grader.plugins.languages.patterns import OWN_FILE


class Bash(Language):
    name = "bash"
    title = "Bash"
    extensions = (".sh", ".bash")
    program = "bash"
    signs = signs.BASH
    # A check runs nothing, so it would miss a script's own `shopt -s extglob`.
    build = ("{program}", "-O", "extglob", "-n", "{source}")
    check_can_mislead = True  # it reads on past `exit`
    locator = ("-c", 'echo "$BASH"')
    aliases = ("sh", "shell")
    install = "sudo apt install bash"
    error = rf"^{OWN_FILE}: line (?P<line>\d+): (?P<what>.*)"
