"""Reads the event and the language from a subject line."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence

from msgspec import Struct

from grader.model import Event
from grader.plugins.mail.message.languages import Language
from grader.plugins.mail.message.phrases import Phrase, Phrasebook, words_of

_FORWARD = re.compile(
    r"(\b(fwd?|wg|tr|rv|enc|vl|vb|pd|doorst|[iİ]lt|пересл)|^i|转发|轉寄|転送|전달)\s*[:：]",
    re.IGNORECASE,
)
_REPLY = re.compile(r"\b(re|aw|sv|res)\s*(\[\d+\])?:", re.IGNORECASE)
_EVENT_KINDS = ("event", "title", "number")


class Subject(Struct, frozen=True, kw_only=True):
    """What a subject line says.

    `language` is an established one. Others are named in a `plain` way, or only in `passing`.
    `by_attachment` is whether the subject names no event, so that a script's name gave it.
    """

    event: Event
    by_attachment: bool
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

    def read(self, text: str, signer: str, scripts: Callable[[], Collection[str]]) -> Subject:
        """Read a subject.

        `signer` is the name in From, and `scripts` gives the attached scripts' names with no
        extension. Raises ValueError with what the subject lacks.
        """
        first, second = self._established.find(text), self._everything.find(text)
        languages = _named(first, "language")
        if len(languages) > 1:
            raise ValueError(f"names several languages: {', '.join(sorted(languages))}")
        by_attachment = not any(each.kind in _EVENT_KINDS for each in (*first, *second))
        if by_attachment:
            attached = scripts()
            if not (attached or languages or _named(second, "newcomer")):
                raise ValueError("names no event and no language")
            event = self._attached_event(attached, _named(first, "division"))
        else:
            try:
                event = self._event(first)
            except ValueError:
                event = self._event(second)
        plain = _named([each for each in second if not each.passing], "newcomer")
        plain -= set(words_of(signer))
        reply, forward = _REPLY.search(text), _FORWARD.search(text)
        return Subject(
            event=event,
            by_attachment=by_attachment,
            language=min(languages, default=None),
            plain=sorted(plain),
            passing=sorted(_named(second, "newcomer") - plain),
            reply=bool(reply and not (forward and forward.start() < reply.start())),
            forward=bool(forward),
        )

    def other_events(self, lines: Sequence[str], event: Event) -> list[str]:
        """The events that these lines of a message name, unless `event` is among them."""
        phrases = [each for line in lines for each in self._established.find_in_prose(line)]
        plain = [each for each in phrases if not each.passing]
        numbers, divisions = _named(phrases, "number"), _named(phrases, "division")
        names = _named(plain, "event") | _named(plain, "title")
        names |= {
            each.name
            for each in self._events.values()
            if str(each.number) in numbers and _is_in(each, divisions)
        }
        return [] if event.name in names else sorted(names)

    def _attached_event(self, scripts: Collection[str], divisions: Collection[str]) -> Event:
        events = [event for name, event in self._events.items() if name in scripts]
        if not events:
            raise ValueError("names no event")
        if len(events) > 1:
            raise ValueError("names no single event, and scripts for several are attached")
        if not _is_in(events[0], divisions):
            raise ValueError(
                f"names no event, and the attached {events[0].name} is in another division"
            )
        return events[0]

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
            if str(each.number) in numbers and _is_in(each, divisions)
        ]
        if len(divisions) == 1 and all(each.division for each in fitting):
            # Where both Beginner and Beginners have this number, the spelling decides.
            spelt = words_of(min(divisions))
            fitting = [
                each for each in fitting if words_of(each.division or "") == spelt
            ] or fitting
        if len(fitting) > 1:
            raise ValueError(f"needs one division, to choose among the events {min(numbers)}")
        if not fitting:
            wanted = " ".join([*sorted(divisions), "event", min(numbers)])
            raise ValueError(f"names {wanted}, and the contest has none")
        return fitting[0]


def _is_in(event: Event, divisions: Collection[str]) -> bool:
    """Whether the divisions that a subject names, if any, allow this event."""
    if not divisions or not event.division:
        return True
    return _division_key(event.division) in map(_division_key, divisions)


def _division_key(division: str) -> str:
    """A division's name without its case, spacing, punctuation or plural."""
    return "".join(words_of(division)).removesuffix("s")


def _named(phrases: Sequence[Phrase], kind: str) -> set[str]:
    return {each.name for each in phrases if each.kind == kind}
