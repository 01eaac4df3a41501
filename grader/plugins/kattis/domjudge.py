"""Reads the files in which DOMjudge keeps what the format's legacy version has no key for."""

import re
from collections.abc import Iterator

from grader.files.reading import MAX_SOURCE, read_text, shown
from grader.files.yaml_values import YamlValue
from grader.plugins.kattis.package import Package
from grader.plugins.kattis.values import Fields

_BARE_LIMIT = re.compile(r"^[ \t]*([^\s#][^#\n]*)", re.M)
# PHP's dialect, which configparser does not read: no section, and values in either kind of quotes.
_SETTING = re.compile(r"""^[ \t]*([\w-]+)[ \t]*=[ \t]*(?:'(.*?)'|"(.*?)"|([^;#\n]*))""", re.M)
_OFF = ("0", "false", "no", "off", "none")
_STOCK_PROGRAMS = {"special_compare": "compare", "special_run": "run"}


def read_domjudge(package: Package, *, has_validator: bool, is_alone: bool) -> Fields:
    """The keys of `domjudge-problem.ini`. Its `timelimit` wins over `.timelimit`, as it does there.

    Those that DOMjudge would honour and that we cannot are refused. It `is_alone` where there is no
    `problem.yaml`.
    """
    fields = dict(_settings(package))
    for key in ("allow_submit", "allow_judge"):
        if key in fields and fields[key].name().lower() in _OFF:
            advice = "remove that line, or move the package out of events/"
            fields[key].fail(f"{key}={fields[key].name()} is not supported; {advice}")
    for key, stock in _STOCK_PROGRAMS.items():
        # A package's own validator takes the place of the program that these name.
        if key in fields and fields[key].name() != stock and not has_validator:
            fields[key].fail(
                f"{key} names {fields[key].name()!r}, which only a DOMjudge server has; remove "
                "that line, and give the package validator_flags or a validator of its own"
            )
    if is_alone and "special_run" in fields and fields["special_run"].name() != "run":
        fields["special_run"].fail(
            "special_run leaves it unclear if the problem is interactive; add a problem.yaml with "
            "`validation: custom interactive`, or with `validation: custom`"
        )
    return fields


def _settings(package: Package) -> Iterator[tuple[str, YamlValue]]:
    if path := package.find(package.folder, ".timelimit"):
        text = read_text(path, MAX_SOURCE)
        if found := _BARE_LIMIT.search(text):
            yield _setting("timelimit", found[1], shown(path), _line(found))
    if path := package.find(package.folder, "domjudge-problem.ini"):
        line, start = 1, 0
        for found in _SETTING.finditer(text := read_text(path, MAX_SOURCE)):
            line, start = line + text.count("\n", start, found.start()), found.start()
            if (value := found[2] or found[3] or found[4] or "").strip():
                yield _setting(found[1].lower(), value, shown(path), line)


def _setting(key: str, value: str, file: str, line: int) -> tuple[str, YamlValue]:
    spoken = "the time limit, in seconds," if key == "timelimit" else key
    return key, YamlValue(value.strip(), file, line, spoken)


def _line(found: re.Match[str]) -> int:
    return found.string.count("\n", 0, found.start()) + 1
