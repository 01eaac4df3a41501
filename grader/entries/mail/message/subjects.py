"""Reads the event and the language from a subject line."""

import re
from collections.abc import Mapping, Sequence

from msgspec import Struct

from grader.entries.mail.message.languages import Language
from grader.entries.mail.message.phrases import Phrase, Phrasebook, words_of
from grader.model import Event

_FORWARD = re.compile(
    r"(\b(fwd?|wg|tr|rv|enc|vl|vb|pd|doorst|[iİ]lt|пересл)|^i|转发|轉寄|転送|전달)\s*[:：]",
    re.IGNORECASE,
)
_REPLY = re.compile(r"\b(re|aw|sv|res)\s*(\[\d+\])?:", re.IGNORECASE)


class Subject(Struct, frozen=True, kw_only=True):
    """What a subject line says.

    `language` is an established one. Others are named in a `plain` way, or only in `passing`.
    """

    event: Event
    language: str | None
    plain: Sequence[str]
    passing: Sequence[str]
    reply: bool
    forward: bool


class Subjects:
    def __init__(self, events: Mapping[str, Event], languages: Mapping[str, Language]) -> None:
        self._events = events
        established = {name: each for name, each in languages.items() if each.established}
        # A new name may swallow a word or part it, so the subject is read without those first.
        self._established = Phrasebook(events, established)
        self._everything = Phrasebook(events, languages)

    def read(self, text: str, signer: str) -> Subject:
        """Read a subject.

        `signer` is the name in From. Raises ValueError with what the subject lacks.
        """
        first, second = self._established.find(text), self._everything.find(text)
        languages = _named(first, "language")
        if len(languages) > 1:
            raise ValueError(f"names several languages: {', '.join(sorted(languages))}")
        try:
            event = self._event(first)
        except ValueError:
            event = self._event(second)
        plain = _named([each for each in second if not each.passing], "newcomer")
        plain -= set(words_of(signer))
        reply, forward = _REPLY.search(text), _FORWARD.search(text)
        return Subject(
            event=event,
            language=min(languages, default=None),
            plain=sorted(plain),
            passing=sorted(_named(second, "newcomer") - plain),
            reply=bool(reply and not (forward and forward.start() < reply.start())),
            forward=bool(forward),
        )

    def _event(self, phrases: Sequence[Phrase]) -> Event:
        numbers, divisions = _named(phrases, "number"), _named(phrases, "division")
        names = _named(phrases, "event") or (set() if numbers else _named(phrases, "title"))
        if len(numbers) > 1 or len(names) > 1:
            raise ValueError("names several events; send one mail for each")
        if names:
            event = self._events[min(names)]
            if numbers and event.number is not None and str(event.number) not in numbers:
                raise ValueError(f"names {event.name}, which is not event {min(numbers)}")
            return event
        if not numbers:
            raise ValueError("names no event")
        fitting = [
            each
            for each in self._events.values()
            if str(each.number) in numbers
            and (not divisions or not each.division or each.division.casefold() in divisions)
        ]
        if len(fitting) > 1:
            raise ValueError(f"needs one division, to choose among the events {min(numbers)}")
        if not fitting:
            wanted = " ".join([*sorted(divisions), "event", min(numbers)])
            raise ValueError(f"names {wanted}, and the contest has none")
        return fitting[0]


def _named(phrases: Sequence[Phrase], kind: str) -> set[str]:
    return {each.name for each in phrases if each.kind == kind}
