"""Chooses a mail's language, by its subject, its attachments and its Markdown fences.

The established languages are asked first. The names of the others are often everyday words, as in
"second go", and their files may be no more than notes.
"""

import re
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress

from grader.plugins.mail.message.attachments import attached_languages, has_script_named
from grader.plugins.mail.message.languages import Language
from grader.plugins.mail.message.mime import Mail
from grader.plugins.mail.message.subjects import Subject

_FENCE = re.compile(r"^[ \t]*```+ ?([\w+#.-]+)[ \t]*$", re.MULTILINE)


class Choice:
    """What one mail says of its language."""

    def __init__(self, mail: Mail, subject: Subject, languages: Mapping[str, Language]) -> None:
        self._mail, self._subject, self._languages = mail, subject, languages
        self._plain = [languages[name] for name in subject.plain]
        self._passing = [languages[name] for name in subject.passing]

    def likeliest(self, kept_as: Collection[str]) -> list[Language]:
        """The language and maybe a second to try, or else none. Raises ValueError for a bad zip.

        `kept_as` has the extensions under which this mail's entry was kept before.
        """
        established = self._established()
        if established is None:
            found = self._newcomers()
            return found if len(found) == 1 else []
        rivals = self._narrowed(self._plain)
        if len(rivals) != 1 or established.extensions[0] in kept_as:
            return [established]
        if not self._subject.language and self._has_the_better_script(rivals[0], established):
            return rivals
        return [established, *rivals]

    def lack(self) -> str:
        """What is amiss with the subject, where there is no likeliest language."""
        named = self._plain or self._passing
        if len(named) > 1:
            return f"names several languages: {', '.join(sorted(each.name for each in named))}"
        return f"names none of the languages: {', '.join(sorted(self._languages))}"

    def _established(self) -> Language | None:
        if self._subject.language:
            return self._languages[self._subject.language]
        established = [each for each in self._languages.values() if each.established]
        try:
            found = attached_languages(self._mail.attachments, established)
        except ValueError:
            if self._newcomers():
                return None
            raise
        return found[0] if len(found) == 1 else None

    def _newcomers(self) -> list[Language]:
        """The likely languages among those that are not established.

        A name that stands plainly comes first, and one in passing last.
        """
        if self._plain:
            return self._narrowed(self._plain)
        everything = list(self._languages.values())
        if attached := self._attached(everything):
            named = [each for each in attached if self._has_script_named(each)]
            mentioned = [each for each in attached if each in self._passing]
            return named if len(named) == 1 else mentioned or attached
        return self._fenced(everything) or self._passing

    def _narrowed(self, languages: list[Language]) -> list[Language]:
        found = self._attached(languages) or self._fenced(languages) or languages
        return list({each.name: each for each in found}.values())

    def _has_the_better_script(self, rival: Language, established: Language) -> bool:
        """Whether the rival's attachment should win.

        As with Main.java beside run.sh, under a subject that says Java.
        """
        if not self._attached([rival]):
            return False
        return self._has_script_named(rival) or not self._has_script_named(established)

    def _has_script_named(self, language: Language) -> bool:
        return has_script_named(self._mail.attachments, self._subject.event.name, language)

    def _attached(self, languages: Sequence[Language]) -> list[Language]:
        with suppress(ValueError):  # a bad zip is reported where its script is wanted
            return attached_languages(self._mail.attachments, languages)
        return []

    def _fenced(self, languages: Sequence[Language]) -> list[Language]:
        tags = {tag.lower() for tag in _FENCE.findall(self._mail.plain)}
        found = {
            each.name: each
            for each in languages
            if tags & {each.name, *each.aliases, *(end[1:] for end in each.owned_extensions)}
        }
        return list(found.values())
