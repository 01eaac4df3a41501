"""Finds whom a name means when somebody is invited, so that no team gets a second account."""

from collections.abc import Iterable, Mapping

from grader.errors import GradeError
from grader.model import Contestant
from grader.plugins.server.stored.accounts import Account
from grader.text import normalized

_SPREADSHEETS = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".xls", ".ods", ".numbers")


def is_spreadsheet(name: str) -> bool:
    return name.lower().endswith(_SPREADSHEETS)


def same_name(name: str) -> str:
    """Equal for two names that differ only in letter case, spacing or Unicode's form."""
    return " ".join(normalized("NFKC", name).casefold().split())


def account_named(name: str, people: Mapping[str, Contestant], accounts: Iterable[Account]) -> str:
    """The folder of the team that is shown under this name, or else the name as it is."""
    if name in people or any(each.name == name for each in accounts):
        return name
    wanted = same_name(name)
    found = [
        who
        for who, each in people.items()
        if each.name != who and wanted in map(same_name, (each.name, f"{each.name} ({who})"))
    ]
    if len(found) > 1:
        raise GradeError(f"several teams are named {name}; give one folder of {', '.join(found)}")
    return found[0] if found else name
