"""Finds the sender's address and name, and makes a name fit to publish."""

import re
import unicodedata

from grader.addresses import hide_addresses
from grader.plugins.mail.message.charsets import header_text
from grader.plugins.mail.message.contacts import without_contacts
from grader.text import normalized

MAX_NAME = 80

_QUOTED = re.compile(r'"(?:[^"\\]|\\.)*"(?!@)')
_COMMENT = re.compile(r"\([^()]*\)")
_HIDDEN_ADDRESS = re.compile(r"""[<("']{0,8}(?:mailto:)?\[address\][>)"']*""")
_MAILBOX = r'(?:"[^"]*"|[^\s<>(),;:@"]+)@[^\s<>(),;@"]+'


def read_sender(header: str) -> tuple[str, str]:
    """The address and the display name in a From header. Raises ValueError without just one.

    The email package's own parser differs between Python releases on a display name that holds
    a comma or an address, and a contestant's identity must not.
    """
    bare = _COMMENT.sub(" ", _QUOTED.sub(" ", header))
    found = re.findall(rf"<\s*({_MAILBOX})\s*>", bare) or re.findall(
        rf"(?<![^\s,;:<])({_MAILBOX})", bare
    )
    addresses = {normalized("NFC", each.lower().rstrip(".")) for each in found}
    if len(addresses) != 1:
        raise ValueError(f"it names {'several senders' if found else 'no sender'} in From")
    before, _, after = header.rpartition(found[0])
    name = (before.rstrip().removesuffix("<") + after.lstrip().removeprefix(">")).strip()
    if _QUOTED.fullmatch(name) or _COMMENT.fullmatch(name):
        name = re.sub(r"\\(.)", r"\1", name[1:-1])
    return addresses.pop(), header_text(name)


def addresses_in(header: str) -> set[str]:
    """The addresses in a header such as To, in lower case."""
    bare = _COMMENT.sub(" ", _QUOTED.sub(" ", header))
    found = re.findall(rf"(?<![^\s,;:<])({_MAILBOX})", bare)
    return {each.lower().partition("?")[0] for each in found}


def public_name(text: str, sender: str) -> str:
    """A nickname, country or group as it may be published: short, with no way to reach anyone."""
    text = "".join(c for c in _plain_spaces(text) if unicodedata.category(c) != "Cc")
    text = _HIDDEN_ADDRESS.sub(" ", hide_addresses(text, sender))
    return _plain_spaces(without_contacts(text))[:MAX_NAME].strip()


def _plain_spaces(text: str) -> str:
    """Collapse white space.

    A single ideographic space is how a Japanese name is written, so that stays.
    """
    return re.sub(r"\s{2,}|[^\S\u3000]", " ", text).strip()
