"""The names that readers know languages and countries by."""

from collections.abc import Collection

from babel import Locale, UnknownLocaleError

from grader.reports import shared_countries


def language_name(code: str) -> str:
    """A language's name for itself, such as Deutsch for `de`. An unknown code stands as it is."""
    try:
        name = Locale.parse(code, sep="-").display_name or code
    except ValueError, UnknownLocaleError:
        return code
    return name[0].title() + name[1:]


def country_aliases(countries: Collection[str]) -> dict[str, list[str]]:
    """Every known name and code of these countries, by the name that the standings give."""
    known = shared_countries()
    # Any other name is a contestant's own text, which may hold an address.
    return {name: list(known.spellings(name)) for name in sorted(countries) if known.known(name)}
