"""Reads the nickname, country and user group from above the code."""

import re
import unicodedata
from collections.abc import Callable, Collection, Sequence

from msgspec import Struct

from grader.plugins.mail.body.shapes import LONGEST_LINE, Kind
from grader.plugins.mail.body.vocabulary import Vocabulary
from grader.plugins.mail.message.addresses import MAX_NAME, public_name
from grader.plugins.mail.message.contacts import has_contact

KEYS = ("name", "country", "group")

_MOST_LINES = 24
_LONGEST_NAME = 5  # words
_LONGEST_UNSPACED = 16  # letters, in a script that puts no spaces between words
_LABEL = re.compile(
    r"(?:(?P<name>(?:nick ?)?name|nick)|(?P<country>country)|(?P<group>(?:user ?)?group))"
    r"\s*:\s*(?P<value>[^=;{}]*)",
    re.IGNORECASE,
)
_GROUP = re.compile(r"(?i:\b(?:(?:user ?)?group|users|club|society|meetup)\b)|UG\b")
_NEVER_A_NAME = re.compile(
    r".=|[;{}]|<<|\w\(|\"\"\"|^(#|'|//|/\*|<#|@[\"']|=[a-z]|rem\s)", re.IGNORECASE
)
# A short remark with no punctuation has the shape of a nickname, so only its words can tell.
# A miss here costs a wrong nickname, and never a verdict.
_REMARK = re.compile(
    r"^(hi|hello|hey|dear|greetings|good \w+)\b.*([,!.:]$|[,!] )"
    r"|^(hi|hello|hallo|hej|hei|hola|olá|ciao|salut|bonjour|привет)( all| there| team)?\W*$"
    r"|\b(attach(ed|ment)|zip|event|here('s| is)|my (entry|script|solution))\b"
    r"|\b(here|there) (you (go|are)|it is|goes)\b|^(renamed|resent|resending|resubmit\w*)\b"
    r"|^(my )?(first|second|third|2nd|3rd|another|one more|last|final|new|fixed|corrected|updated)"
    r" (attempt|try|go|version|entry|submission)\b"
    r"|^(thanks|thank you|good luck|please|enjoy|hope (you|this|it))\b|(様|御中|님께|ครับ|ค่ะ)$",
    re.IGNORECASE,
)
_BANNER = re.compile(
    r"\b(e[sx]t[eé]r(n[aeo]?[lmnrst]?|nally|ieur)|ext|outside|caution|achtung"
    r"|(?-i:WARNING|ATTENTION|E?-?MAIL)|sender|phishing|confidential|(un)?classified|internal)\b"
    r"|\b(внешн|внимание|zewnętrzn|ulkoi|ekstern|harici)|外部|외부|^Zj\w+Banner",
    re.IGNORECASE,
)


class Preamble(Struct, frozen=True):
    """What stands above the code. `remarks` are greetings, sentences and banners.

    `guessed` has the keys of the profile that only a line's place suggests.
    """

    profile: dict[str, str]
    guessed: frozenset[str]
    remarks: list[str]


class Preambles:
    def __init__(self, country: Callable[[str], str | None], groups: Collection[str]) -> None:
        self._country = country
        self._groups = {" ".join(group.casefold().split()) for group in groups}

    def marked(
        self, lines: Sequence[str], kinds: Sequence[Kind], vocabulary: Vocabulary
    ) -> list[Kind]:
        """The kinds, with the profile's lines as words however odd they look."""
        marked = list(kinds)
        top = [index for index, line in enumerate(lines) if line.strip()][:_MOST_LINES]
        keys = [self._given_away(lines[index].strip(), vocabulary) for index in top]
        for index, key, below in zip(top, keys, [*keys[1:], None], strict=False):
            nickname = below == "country" and not _NEVER_A_NAME.search(lines[index].strip())
            if key or nickname:
                marked[index] = Kind.WORDS
            elif kinds[index] is Kind.CODE:
                break
        return marked

    def _given_away(self, line: str, vocabulary: Vocabulary) -> str | None:
        """A line's key, unless it could be a statement: DO is a country's code, and a loop."""
        if _LABEL.match(line):
            return None if re.search(r": ?(str|int|list)$", line) else self._key_of(line)
        if vocabulary.starts_statement(line) and not self._is_listed_group(line):
            return None
        return self._key_of(line)

    def _is_listed_group(self, line: str) -> bool:
        return " ".join(line.casefold().split()) in self._groups

    def read(self, above: Sequence[str], signer: str, *, whole_body: bool) -> Preamble:
        """Read a preamble.

        `above` is all that stands above the code, and `signer` the name in From.

        Where it is the `whole_body`, as beside an attachment, it may end in a farewell.
        """
        paragraphs = re.split(r"\n\s*\n", "\n".join(above[: 4 * _MOST_LINES]))
        lines: list[str] = []
        remarks: list[str] = []
        above_sentences = None
        closed = False
        for paragraph in paragraphs:
            wrapped, start = False, len(lines)
            own = [line.strip() for line in paragraph.split("\n") if line.strip()]
            for place, line in enumerate(own):
                in_profile = self._key_of(line) or self._touches_country(own, place)
                if not in_profile and (closed or wrapped or _is_remark(line)):
                    remarks.append(line)
                    if above_sentences is None and line.endswith((".", "。", "?")):
                        above_sentences = len(lines)
                else:
                    lines.append(line)
                wrapped = len(line) > 60 and line[-1] not in ".!?:]"
            # Whoever puts the country right below the nickname would leave no gap above a group.
            closed = closed or "country" in map(self._key_of, lines[start + 1 :])
        if whole_body and above_sentences is not None and not any(map(self._key_of, lines)):
            lines, remarks = lines[:above_sentences], remarks + lines[above_sentences:]
        return self._sorted(lines, remarks, signer)

    def _touches_country(self, paragraph: Sequence[str], place: int) -> bool:
        """Whether a line stands beside the country.

        Such a line is a nickname or a group, even if it is long or has a banner's words.
        """
        line = paragraph[place]
        if (
            len(line) > MAX_NAME
            or re.search(r"[,:?\]]$|[a-z]{3}[.!]$", line)
            or _REMARK.search(line)
            or has_contact(line)
        ):
            return False
        beside = paragraph[max(0, place - 1) : place + 2]
        return any(self._key_of(each) == "country" for each in beside)

    def _sorted(self, lines: Sequence[str], remarks: Sequence[str], signer: str) -> Preamble:
        """Sort the lines into the profile, and add those left over to the remarks.

        Each line gives its key away, or else has the one that its place suggests.
        """
        keys = [self._key_of(line) for line in lines]
        countries = [place for place, key in enumerate(keys) if key == "country"]
        for place in self._nicknames_among(countries, lines, signer):
            keys[place] = None if "name" in keys else "name"
        # The nickname stands right above the country. Anything further up is a remark.
        first = max(0, keys.index("country") - 1) if "country" in keys else 0
        profile: dict[str, str] = {}
        guessed, left = set(), list(remarks)
        for place, (line, key) in enumerate(zip(lines, keys, strict=True)):
            if not key and place >= first:
                key = _next_key(profile, keys[place:])
            if key and key not in profile:
                label = _LABEL.fullmatch(line)
                profile[key] = label["value"] if label else line
                if key != self._key_of(line):
                    guessed.add(key)
            else:
                left.append(line)
        return Preamble(profile, frozenset(guessed), left)

    def _nicknames_among(
        self, countries: Sequence[int], lines: Sequence[str], signer: str
    ) -> list[int]:
        """The places of the countries that are rather nicknames.

        Ben is Benin's code, and Jordan a country. Each may well be somebody's name.
        """

        def could_be_name(place: int) -> bool:
            line = lines[place]
            in_from = line.casefold() in signer.casefold().split()[:-1]
            return in_from or (len(line) <= 3 and line.istitle() and line not in ("Usa", "Uk"))

        if len(countries) == 1:
            return [place for place in countries if place == 0 and could_be_name(place)]

        def likelihood(place: int) -> tuple[bool, bool, int]:
            return bool(_LABEL.match(lines[place])), not could_be_name(place), place

        return sorted(countries, key=likelihood)[:-1]

    def _key_of(self, line: str) -> str | None:
        """The key that a line gives away by itself, if any."""
        if len(line) > LONGEST_LINE:
            return None
        if self._is_listed_group(line):
            return "group"
        if label := _LABEL.fullmatch(line):
            return next(key for key in KEYS if label[key])
        if _NEVER_A_NAME.search(line):
            return None
        if self._country(line):
            return "country"
        worded = not re.search(r"[$\"|\[]|\w\.(?!NET)\w\w", line) and not _is_sentence(line)
        return "group" if worded and _GROUP.search(line) else None


def _is_remark(line: str) -> bool:
    words = public_name(line, most=LONGEST_LINE)
    if len(words) > MAX_NAME or len(words.split()) > _LONGEST_NAME or _is_sentence(line):
        return True
    if has_contact(line):
        return True
    if not words:  # an address, which stands in a nickname's place and is never published
        return False
    unspaced = sum(unicodedata.category(letter) == "Lo" for letter in max(words.split(), key=len))
    decorated = not re.search(r"\w", words) and words.isascii()
    framed = re.fullmatch(r"\[.* .*\]|\[(cid|image):.*|\*\*.*\*\*|```[\w+#]*", line)
    return bool(unspaced > _LONGEST_UNSPACED or decorated or framed or _BANNER.search(words))


def _is_sentence(line: str) -> bool:
    words = line.split()
    wordy = len(words) > 4 or (len(words) > 1 and not re.search("[A-Z]", words[-1]))
    # "Sent from Gmail." ends in a capitalised word, but unlike "Jr." that is no abbreviation.
    wordy = wordy or (any(map(str.islower, words[1:])) and bool(re.search(r"[a-z]{3}\.$", line)))
    stopped = line.endswith((".", "!", "?")) and (wordy or not line.isascii())
    return stopped or line.endswith((*":,：，、。！？،؟",)) or bool(_REMARK.search(line))


def _next_key(profile: Collection[str], still_to_come: Collection[str | None]) -> str | None:
    """What a line is by its place alone: the key after the last one given.

    Place never makes a country, since a signature has a company or a job title there.
    """
    following = max((KEYS.index(key) + 1 for key in profile), default=0)
    free = [key for key in (*KEYS[following:], "name") if key not in {*profile, *still_to_come}]
    return free[0] if free and free[0] != "country" else None
