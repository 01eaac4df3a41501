"""PHP, with the extensions that its installation turns on."""

from grader.plugins.languages import signs, versions
from grader.plugins.languages.patterns import OWN_FILE, SOME_LINES
from grader.plugins.languages.pitfalls import LanguageWithPitfalls

# The kernel's account is the limit on memory, and a warning must not become part of the output.
_PHP = (
    *("{program}", "-d", "memory_limit=-1", "-d", "display_errors=stderr", "-d", "log_errors=0"),
    *("-d", "short_open_tag=1", "-d", "ONLINE_JUDGE=1"),
    *("-d", "date.timezone=${TZ}"),  # it would take the zone from the machine's php.ini
)


class Php(LanguageWithPitfalls):
    name = "php"
    title = "PHP"
    extensions = (".php",)
    program = "php"
    signs = signs.PHP
    pitfalls = versions.PHP
    readable = ("/etc/php*", "etc/php*")
    build = (*_PHP, "-l", "{source}")
    run = (*_PHP, "-f", "{source}", "--")
    comment = "//"
    install = "sudo apt install php-cli php-bcmath php-mbstring"
    locator = ("-r", "echo PHP_BINARY;")
    error = (
        rf"(?:Parse|Fatal) error: +(?P<what>.*) in {OWN_FILE}(?::| on line )(?P<line>\d+)",
        rf"Fatal error: +(?P<what>.*)\n{SOME_LINES} +thrown in {OWN_FILE} on line (?P<line>\d+)",
    )
