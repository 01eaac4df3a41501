"""Ruby, with the gems that come with it."""

import re
from pathlib import Path

from grader.languages import Command, Language, Setup
from grader.plugins.languages import signs, versions
from grader.plugins.languages.patterns import OWN_LINE, SOME_LINES
from grader.plugins.languages.pitfalls import LanguageWithPitfalls

# Ruby acts on this line before it could be forked: it may name switches, or another program.
_ODD_FIRST_LINE = re.compile(r"#!(?!.*ruby)|#!.*\s-")


class Ruby(LanguageWithPitfalls):
    name = "ruby"
    title = "Ruby"
    extensions = (".rb",)
    program = "ruby"
    signs = signs.RUBY
    pitfalls = versions.RUBY
    build = ("{program}", "-c", "{source}")
    environment = {
        "RUBY_THREAD_VM_STACK_SIZE": "{stack}000000",
        "RUBY_THREAD_MACHINE_STACK_SIZE": "{stack}000000",
    }
    install = "sudo apt install ruby"
    locator = ("-e", "print RbConfig.ruby")
    error = (
        rf"{OWN_LINE}: syntax errors? found.*\n{SOME_LINES} +\| *\^~* (?P<what>.*)",
        rf"require\w*': {OWN_LINE}: (?P<what>.*)",  # a syntax error in another file
        rf"^{OWN_LINE}:in .*?': (?P<what>.*)",
        rf"^[/<].*?:in .*?': (?P<what>.*)\n{SOME_LINES}\tfrom {OWN_LINE}",
        rf"{OWN_LINE}:in .*?': (?P<what>.*)",  # after output with no line end
        rf"^(?:\S*ruby\S*: )?{OWN_LINE}: (?!warning)(?P<what>.*)",
    )
    missing_module = "cannot load such file -- [^./]"
    fork_server = Path(__file__).with_name("fork_servers") / "forks.rb"

    def warm_command(self, setup: Setup, cold: Command, folder: str) -> Command | None:
        if self.run != Language.run or _ODD_FIRST_LINE.match(str(cold.files[setup.script])):
            return None
        program, *rest = cold.argv
        return Command((program, f"-r{folder}/forks.rb", *rest), cold.env, {setup.script: "\n"})
