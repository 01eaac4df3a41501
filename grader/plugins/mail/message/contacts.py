"""Finds phone numbers and links, which are never published as a name, a country or a group."""

import re

# Seven digits or more, unless they are a span of years or the end of a nickname.
_PHONE = (
    r"(?<![A-Za-z\d_])(?!(?:19|20)\d\d[-–/](?:19|20)\d\d(?![ .-]?\d))"
    r"\+?\(?\d(?:[ ()./\u2010-\u2015-]{0,3}\d){6,}"
)
# Not every ending will do: London.pm, Node.js and VB.NET are in the names of user groups.
_DOMAIN = r"(?<![\w@.-])[\w.-]{1,64}\.(?:com|org|net|edu|gov|info|io|dev|me|co|uk|eu|de|fr)\b"
_LINK = rf"(?i:\b[a-z]{{2,8}}://|\bwww\.)\S+|{_DOMAIN}[.a-z]{{0,3}}/\S*"
_CONTACT = re.compile(rf"[<(\[]?(?:{_LINK}|{_PHONE})[>)\]]?")
_BARE_DOMAIN = re.compile(_DOMAIN)


def has_contact(line: str) -> bool:
    """Whether a line holds a phone number, a link or a bare domain such as example.org."""
    words = " ".join(word for word in line.split() if "@" not in word or "://" in word)
    return bool(_CONTACT.search(words) or _BARE_DOMAIN.search(words))


def without_contacts(text: str) -> str:
    """The text less its phone numbers and links. A bare domain stays, as a group's name may."""
    rest, found = _CONTACT.subn(" ", text)
    return rest.strip(" ,;:|/-") if found else text
