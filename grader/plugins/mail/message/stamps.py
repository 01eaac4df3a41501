"""When a mail came."""

import re
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime
from itertools import dropwhile

from grader.files.times import parse_time
from grader.plugins.mail.message.mime import Mail

_EASTMOST, _WESTMOST = timedelta(hours=14), timedelta(hours=12)
_COMMENT = re.compile(r"\([^()]*\)")
_DOWNLOAD = re.compile(r"(POP|APOP|RPOP|KPOP|SDPS|IMAP)", re.IGNORECASE)
_FDM = re.compile(r"by \S+ \(fdm ")
_IP_ADDRESS = re.compile(r"(?<![\w.-])\d+(?:\.\d+){3}(?![\w.-])|[\da-f]*(?::[\da-f]*){2,7}")


def arrival(mail: Mail, deadline: datetime | None) -> tuple[datetime | None, str]:
    """The time, and a note on any doubt. Raises ValueError where the doubt decides lateness."""
    every = mail.repeated["received"]
    stamps = _before_download(every)
    # Only the topmost stamp is the receiving server's. A sender can write the ones below it.
    time = _time_of(stamps)
    note = "" if stamps == every else "timed by its arrival, not by its download"
    if time is None:
        time = _parse(mail.headers.get("date", ""))
        if every:
            note = "timed by Date, since its Received stamp has no time"
    if time is None:
        if deadline:
            raise ValueError("it has no time in Received or Date, so it may be late")
        return None, "it has no time, so any mail that has one replaces it"
    if time.tzinfo:
        return time, note
    time = time.replace(tzinfo=UTC)
    if deadline and time - _EASTMOST <= deadline < time + _WESTMOST:
        raise ValueError("its time has no known zone, and the zone decides whether it is late")
    return time, "its time has no known zone, and was read as UTC"


def latest_arrival(mail: Mail) -> datetime | None:
    """The time by which it had come, by the last stamp that its sender cannot have written.

    Whoever sends from the receiving machine can imitate a download below its local stamp.
    """
    stamps = list(dropwhile(_is_download, mail.repeated["received"]))
    time = _time_of(stamps) or _time_of(mail.repeated["received"])
    return time and time.replace(tzinfo=time.tzinfo or UTC)


def _time_of(stamps: Sequence[str]) -> datetime | None:
    return _parse(stamps[0].rpartition(";")[2]) if stamps else None


def _before_download(stamps: Sequence[str]) -> Sequence[str]:
    """The stamps, less that of a program such as fetchmail and those of the delivery after it.

    The search ends at the first hop from another machine, since a sender could forge the rest.
    """
    for place, stamp in enumerate(stamps):
        if _is_download(stamp):
            return _before_download(stamps[place + 1 :])
        if not _is_local(stamp):
            break
    return stamps


def _is_download(stamp: str) -> bool:
    protocol = re.search(r"\sby\s+\S+\s+with\s+(\S+)", " " + _COMMENT.sub(" ", stamp))
    return bool(_FDM.match(stamp) or (protocol and _DOWNLOAD.match(protocol[1])))


def _is_local(stamp: str) -> bool:
    origin = re.split(r"(?:^|\s)by\s", stamp.lower())[0]
    addresses = _IP_ADDRESS.findall(origin.replace("ipv6:", ""))
    if not addresses:
        return not origin.startswith("from")
    return all(each == "::1" or each.startswith("127.") for each in addresses)


def seconds_sent(headers: Mapping[str, str]) -> float:
    """The time by the sender's own clock, which only orders mails that came in the same second."""
    time = _parse(headers.get("date", ""))
    return time.replace(tzinfo=time.tzinfo or UTC).timestamp() if time else 0.0


def _parse(text: str) -> datetime | None:
    text = _COMMENT.sub(" ", text).strip()
    # -0000 is UTC by RFC 5322, though the email package gives it no zone.
    text = re.sub(r"-0000$", "+0000", text)
    # That package would misread +01:00 and 8:00 PM, each by hours.
    text = re.sub(r"(?<=\s)(?:UTC|GMT)?([+-]\d\d):?(\d\d)$", r"\1\2", text)
    text = re.sub(r"\b(\d\d?)((?::\d\d){1,2})\s*([AP])M\b", _on_24_hours, text, flags=re.I)
    for parse in (parse_time, parsedate_to_datetime):
        try:
            time = parse(text)
        except ValueError, OverflowError, IndexError:
            continue
        return time if 1970 < time.year < 9999 else None
    return None


def _on_24_hours(match: re.Match[str]) -> str:
    return f"{int(match[1]) % 12 + 12 * (match[3] in 'Pp')}{match[2]}"
