"""The contest's languages, as mail sees them."""

from msgspec import Struct
from msgspec.structs import replace

import grader.languages
from grader.core.loading import Plugins

_FIRST_RELEASE = ("python", "perl", "powershell", "vbscript", "javascript", "bash", "c")


class Language(Struct, frozen=True, kw_only=True):
    """As much of a language as mail needs. An entry is saved with the first of its `extensions`.

    It is `established` if it is a plugin's, or was in the first release. Stored mail is read again
    at every run, so the other languages must not change what a mail in one of these means.
    """

    name: str
    aliases: tuple[str, ...]
    extensions: tuple[str, ...]
    owned_extensions: tuple[str, ...]
    comment: str
    compiled: bool
    established: bool


def mail_languages(plugins: Plugins) -> dict[str, Language]:
    """The languages by name. A new one that has lost all its extensions stands for their owner."""
    languages, owners = {}, {}
    for name, language in plugins.languages.items():
        extensions = tuple(end.lower() for end in language.extensions)
        owned = tuple(end for end in extensions if plugins.extensions.get(end) is language)
        established = _is_established(language)
        if not (owned or established) and extensions[0] in plugins.extensions:
            owners[name] = plugins.extensions[extensions[0]].name
        languages[name] = Language(
            name=name,
            aliases=tuple(language.aliases),
            extensions=extensions if established or not owned else owned,
            owned_extensions=owned,
            comment=language.comment,
            compiled=bool(language.product),
            established=established,
        )
    for name, owner in owners.items():
        languages[name] = replace(
            languages[owner], aliases=languages[name].aliases, established=False
        )
    return languages


def _is_established(language: grader.languages.Language) -> bool:
    if type(language).__module__.startswith("grader.plugins."):
        return language.name in _FIRST_RELEASE
    is_the_contests_own = type(language) is grader.languages.Language and language.adjustments
    return not is_the_contests_own
