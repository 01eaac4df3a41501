"""Reads one mail as an entry."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from grader.addresses import hide_addresses
from grader.files.reading import MAX_SOURCE
from grader.model import MIB, Contest, Event
from grader.plugins.mail.body.pasted import Body, Cut, Pasted
from grader.plugins.mail.body.preamble import Preambles
from grader.plugins.mail.message.addresses import public_name
from grader.plugins.mail.message.attachments import (
    attached_script,
    is_named_after,
    other_events_among,
    script_stems,
    script_text,
    source_names,
)
from grader.plugins.mail.message.authors import Author, read_author
from grader.plugins.mail.message.charsets import header_text
from grader.plugins.mail.message.choice import Choice
from grader.plugins.mail.message.languages import Language
from grader.plugins.mail.message.mime import Attachment, Mail, parse_mail
from grader.plugins.mail.message.stamps import arrival, latest_arrival, seconds_sent
from grader.plugins.mail.message.subjects import Subject, Subjects
from grader.plugins.mail.sources import RawMail
from grader.plugins.mail.syntax import SyntaxCheck
from grader.text import plural, shorten

_MOST_QUOTED = 3
_MOST_SEARCHED = 4000  # characters of a reply's words, in which to look for an event


class NoCode(ValueError):
    """The mail names an event and a language, but is only a message."""


class Letter(Struct, frozen=True, kw_only=True):
    """A mail that holds an entry. `notes` say what was done to get the source out of it.

    `doubt` is why the source may not be this entry, and `unchecked` why its syntax is unknown.
    `left_out` names the mail's other source files, which the entry may need, and `other_events`
    the events that any of those are named after. `caution` is why the attached script may not be
    all that was meant. `guessed` has the keys of `profile` that only a line's place suggests.

    `suspicion` is why it may not be its sender's, and `time_doubt` why it may have come later.
    """

    mail: str
    sender: str
    display_name: str
    profile: Mapping[str, str]
    guessed: frozenset[str]
    event: str
    extensions: tuple[str, ...]
    source: str
    received: datetime | None
    sent: float
    early: bool
    late: bool
    doubt: str
    unchecked: str
    notes: tuple[str, ...]
    left_out: tuple[str, ...]
    other_events: tuple[str, ...]
    caution: str
    suspicion: str
    time_doubt: str

    @property
    def file(self) -> str:
        return self.event + self.extensions[0]

    @property
    def on_time(self) -> bool:
        return not (self.early or self.late)

    @property
    def came(self) -> float:
        """When it was received, in seconds. A letter with no time comes before all others."""
        return self.received.timestamp() if self.received else 0

    def standing(self) -> tuple[bool, bool]:
        """What counts for more than being the latest."""
        return self.on_time, not self.doubt

    def order(self) -> tuple[float, float, str, str]:
        """A key to sort letters by time. No two tie, so the order of reading never matters."""
        return self.came, self.sent, self.source, self.mail

    def rank(self) -> tuple[bool, bool, float, float, str, str]:
        """A key to sort one contestant's letters by. The highest counts."""
        return *self.standing(), *self.order()


class LetterReader:
    """Reads mails as entries for one contest. Threads may share it."""

    def __init__(
        self,
        contest: Contest,
        languages: Mapping[str, Language],
        country: Callable[[str], str | None],
        check: SyntaxCheck,
    ) -> None:
        self._languages, self._check = languages, check
        self._schedule, self._events = contest.schedule, contest.events.values()
        self._lists, self._needs_times = contest.mailing_lists, contest.needs_times
        self._subjects = Subjects(contest.events, languages)
        self._preambles = Preambles(country, contest.user_groups)

    def read(self, raw: RawMail, kept_as: Collection[str] = ()) -> Letter:
        """Read one mail. Raises ValueError with the reason why the mail is no entry.

        `kept_as` has the extensions under which an earlier run kept this mail's entry.
        """
        mail = parse_mail(raw.data)
        automatic = mail.headers.get("auto-submitted", "").lower().startswith("auto-replied")
        if automatic or mail.headers.get("content-type", "").lower().startswith("multipart/report"):
            raise ValueError("it is an automatic reply or a delivery report")
        author = read_author(mail, self._lists)
        subject, (language, *rivals) = self._subject(mail, author, kept_as)
        if mail.damaged:
            raise ValueError("it is cut short, so its code may be too")
        letter_in = partial(self._letter, raw.id, mail, author, subject)
        return _either(letter_in, language, rivals[0]) if rivals else letter_in(language)

    def _letter(
        self, mail_id: str, mail: Mail, author: Author, subject: Subject, language: Language
    ) -> Letter:
        received, timing = arrival(mail, subject.event.deadline)
        body = Body(mail, subject, language, self._preambles)
        script, pasted = self._script_or_pasted(mail.attachments, body, subject, language)
        if subject.by_attachment and not (script and is_named_after(subject.event.name, script)):
            raise ValueError(
                f"its subject names no event, nor does a {language.name} script's name"
            )
        source = script_text(script) if script else pasted.cut.source
        unused = _unused(mail.attachments, script, author)
        if not source.strip():
            hint = f", and {unused} is no {language.name} script" if unused else ""
            raise NoCode(f"it holds no code{hint}")
        if len(source.encode()) > MAX_SOURCE:
            raise ValueError(f"its code is larger than the limit of {MAX_SOURCE // MIB} MiB")

        preamble = self._preambles.read(
            pasted.cut.above, author.name, whole_body=not pasted.cut.code
        )
        given = {key: public_name(text, author.address) for key, text in preamble.profile.items()}
        notes = [_taken_off(given, preamble.remarks, pasted, author)]
        if script:
            used = f"used the attached {_quoted(script.name, author, 40)}"
            notes.append(f"{used}, not the body" if pasted.cut.code and not pasted.doubt else used)
        else:
            notes.append(pasted.cut.repair)
        if subject.by_attachment:
            notes.append("the subject names no event, so the script's name gave it")
        if unused:
            notes.append(f"ignored {unused}")
        if author.by_list:
            notes.append("came by a mailing list")
        doubt = "" if script else hide_addresses(pasted.doubt, author.address)
        left_out = self._left_out(mail.attachments, script, author)
        return Letter(
            mail=mail_id,
            sender=author.identity,
            display_name=public_name(author.name, author.address),
            profile={key: text for key, text in given.items() if text},
            guessed=preamble.guessed,
            event=subject.event.name,
            extensions=language.extensions,
            source=source,
            received=received,
            sent=seconds_sent(mail.headers),
            early=self._schedule.is_early(received),
            late=subject.event.is_late(received),
            doubt=doubt or self._event_doubt(subject, pasted.cut, script),
            unchecked="" if script else pasted.unchecked,
            notes=tuple(filter(None, (*notes, timing))),
            left_out=left_out,
            other_events=tuple(other_events_among(left_out, subject.event, self._events)),
            caution=self._caution(subject, script, source, pasted) if script else "",
            suspicion=author.suspicion,
            time_doubt=self._time_doubt(mail, subject.event, received),
        )

    def _time_doubt(self, mail: Mail, event: Event, received: datetime | None) -> str:
        latest = latest_arrival(mail) or datetime.now(UTC)
        if received is None or received >= latest or event.is_late(received):
            return ""
        if event.is_late(latest) or self._needs_times:
            return "its time rests on a line that its sender could have written"
        return ""

    def _event_doubt(self, subject: Subject, cut: Cut, script: Attachment | None) -> str:
        """Why a reply may be for another event than the one whose subject it inherited."""
        event = subject.event
        if not subject.reply or (script and is_named_after(event.name, script)):
            return ""
        words = "\n".join([*cut.above, *cut.below])[:_MOST_SEARCHED]
        if others := self._subjects.other_events(words.split("\n"), event):
            return f"its words name {' or '.join(others)}, but its subject names {event.name}"
        return ""

    def _left_out(
        self, attachments: Sequence[Attachment], script: Attachment | None, author: Author
    ) -> tuple[str, ...]:
        names = source_names(attachments, self._languages.values())
        others = [name for name in names if not script or name != script.name]
        return tuple(_quoted(name, author, 120) for name in others)

    def _caution(self, subject: Subject, script: Attachment, source: str, pasted: Pasted) -> str:
        if others := other_events_among([script.name], subject.event, self._events):
            return f"the attached script is named after {' or '.join(others)}"
        in_body = "".join(pasted.cut.source.split()) if pasted.cut.code and not pasted.doubt else ""
        if in_body not in "".join(source.split()):
            return "the body holds code that is not in the attached script"
        return ""

    def _subject(
        self, mail: Mail, author: Author, kept_as: Collection[str]
    ) -> tuple[Subject, list[Language]]:
        text = _subject_text(mail, author.address)
        quoted = _quoted_subject(text) if text else "it has no subject, so it"
        scripts = partial(script_stems, mail.attachments, self._languages.values())
        try:
            subject = self._subjects.read(text, author.name, scripts)
        except ValueError as error:
            raise ValueError(f"{quoted} {error}") from error
        choice = Choice(mail, subject, self._languages)
        if languages := choice.likeliest(kept_as):
            return subject, languages
        raise ValueError(f"{quoted} {choice.lack()}")

    def _script_or_pasted(
        self, attachments: Sequence[Attachment], body: Body, subject: Subject, language: Language
    ) -> tuple[Attachment | None, Pasted]:
        """Find the attached script, if one counts, and the pasted code.

        The body's syntax is checked only if no attachment is the entry for certain.
        """
        event = subject.event
        if script := attached_script(attachments, event, language, pasted=True):
            return script, body.unchecked()
        pasted = body.checked(self._check)
        if pasted.cut.code and not pasted.doubt:
            return None, pasted
        try:
            return attached_script(attachments, event, language, pasted=False), pasted
        except ValueError:
            if pasted.cut.code and not pasted.cut.wordy:
                return None, pasted
            raise


def subject_of(raw: RawMail) -> str:
    """A mail's subject as refusals quote it, or nothing if it has none that can be read."""
    try:
        mail = parse_mail(raw.data)
    except ValueError:
        return ""
    sender = ""
    with suppress(ValueError):
        sender = read_author(mail).address
    text = _subject_text(mail, sender)
    return _quoted_subject(text) if text else ""


def _subject_text(mail: Mail, sender: str) -> str:
    return hide_addresses(header_text(mail.headers.get("subject", "")), sender)


def _quoted_subject(text: str) -> str:
    return f'the subject "{shorten(text, 60)}"'


def _either(letter_in: Callable[[Language], Letter], first: Language, rival: Language) -> Letter:
    """Read a mail in one of two languages.

    Under a subject such as "C/C++", the rival wins if it has the only code, or the only code that
    builds.
    """
    try:
        letter = letter_in(first)
    except NoCode:
        with suppress(ValueError):
            return letter_in(rival)
        raise
    # A script's syntax check proves too little: PHP's accepts any text.
    # A header that the first lacks, as C lacks <iostream>, leaves its letter unchecked.
    if (letter.doubt or letter.unchecked) and rival.compiled:
        with suppress(ValueError):
            other = letter_in(rival)
            if not (other.doubt or other.unchecked):
                return other
    note = f"read as {first.name}, although the subject also has {rival.name}"
    return replace(letter, notes=(*letter.notes, note))


def _unused(attachments: Sequence[Attachment], script: Attachment | None, author: Author) -> str:
    used = script.name.partition("/")[0] if script else None
    return _quoted(", ".join(each.name for each in attachments if each.name != used), author, 60)


def _taken_off(
    profile: Mapping[str, str], remarks: Sequence[str], pasted: Pasted, author: Author
) -> str:
    def phrases(lines: Sequence[str]) -> Iterator[str]:
        yield from (f'"{_quoted(line, author, 30)}"' for line in lines[:_MOST_QUOTED])
        if lines[_MOST_QUOTED:]:
            yield plural(len(lines) - _MOST_QUOTED, "more line")

    taken = [f"a {key} line" for key, text in profile.items() if not text]
    below = [line.strip() for line in pasted.cut.below if line.strip()]
    taken += [*phrases(remarks), *phrases(below), *pasted.taken]
    return f"took off {', '.join(taken)}" if taken else ""


def _quoted(text: str, author: Author, most: int) -> str:
    return shorten(hide_addresses(text[:1000], author.address), most)
