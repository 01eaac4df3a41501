"""Reads the `rulings` of `contest.yaml`."""

from collections.abc import Collection, Mapping
from pathlib import PurePath

from grader.errors import suggestion
from grader.files.yaml_values import YamlValue
from grader.model import AttemptRuling, Contest, Contestant, Ruling
from grader.model.points import MAX_POINTS
from grader.model.stamps import without_stamp
from grader.text import plural


class Rulings:
    """The rulings on a contest's events. `events` also names those that were left unread."""

    def __init__(self, node: YamlValue | None, contest: Contest, events: Collection[str]) -> None:
        self._contest, self._events = contest, events
        self._ruled: set[tuple[str, str, str]] = set()
        self.on_events: list[Ruling] = []
        self.on_attempts: list[AttemptRuling] = []
        self.notices: list[str] = []
        for item in node.items() if node else []:
            if {"attempt", "verdict"} & {key.lower() for key in item.mapping()}:
                self._read_on_attempt(item)
            else:
                self._read_on_event(item)

    def _read_on_event(self, node: YamlValue) -> None:
        fields = node.fields(required=("contestant", "event", "points", "reason"))
        who, name = self._contestant(node, fields), fields["event"].name().lower()
        if name not in self._events:
            node.fail(f"no event is named {name}; {suggestion(name, self._events)}")
        self._note_once(node, who, "event", name)
        written = fields["points"]
        ruling = Ruling(who, name, written.number(-MAX_POINTS, MAX_POINTS), fields["reason"].name())
        if event := self._contest.events.get(name):
            self.on_events.append(ruling)
            if abs(ruling.points) > event.worth:  # a slip, though a bonus or a penalty may be meant
                self.notices.append(
                    f"{written.file}, line {written.line}: the ruling gives {who} "
                    f"{plural(ruling.points, 'point')} for {name}, which is worth {event.worth:,} "
                    "(it counts as written)"
                )

    def _read_on_attempt(self, node: YamlValue) -> None:
        fields = node.fields("event", required=("contestant", "attempt", "verdict", "reason"))
        who, name = self._contestant(node, fields), PurePath(fields["attempt"].name()).name
        accepted = fields["verdict"].choice("accepted", "rejected") == "accepted"
        reason = fields["reason"].name()
        self._note_once(node, who, "attempt", name.lower())
        own = {
            PurePath(each.program.file).name.lower(): each
            for each in self._contest.attempts
            if each.contestant == who
        }
        if attempt := own.get(name.lower()):
            if "event" in fields and fields["event"].name().lower() != attempt.event:
                fields["event"].fail(f"{name} is an attempt at {attempt.event}")
            file = attempt.program.file
            self.on_attempts.append(AttemptRuling(who, attempt.event, file, accepted, reason))
        elif not self._is_for_unread_event(name):
            fields["attempt"].fail(f"{who} has no attempt {name}; {suggestion(name, own)}")

    def _is_for_unread_event(self, name: str) -> bool:
        plain = without_stamp(name).lower()
        return bool({plain, PurePath(plain).stem} & ({*self._events} - self._contest.events.keys()))

    def _contestant(self, node: YamlValue, fields: Mapping[str, YamlValue]) -> str:
        who = fields["contestant"].name()
        if who not in self._contest.contestants:
            node.fail(no_folder(who, self._contest.contestants))
        return who

    def _note_once(self, node: YamlValue, who: str, kind: str, subject: str) -> None:
        """An attempt that is a folder has its event's name, so `kind` tells the two apart."""
        if (who, kind, subject) in self._ruled:
            node.fail(f"a second ruling on {subject} for {who}; keep one of them")
        self._ruled.add((who, kind, subject))


def no_folder(name: str, contestants: Mapping[str, Contestant]) -> str:
    named = [each.id for each in contestants.values() if each.name.casefold() == name.casefold()]
    advice = f"that is the name of {', '.join(named)}" if named else suggestion(name, contestants)
    return f"submissions/ has no folder {name}; {advice}"
