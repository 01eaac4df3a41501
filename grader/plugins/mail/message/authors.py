"""Finds who wrote a mail, where a mailing list has put its own address in From."""

import re
from collections.abc import Collection, Mapping
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from grader.plugins.mail.message.addresses import addresses_in, read_sender
from grader.plugins.mail.message.authentication import failed_check
from grader.plugins.mail.message.mime import Mail

_NAMING_THE_LIST = ("list-post", "x-beenthere", "mailing-list")
_NAMING_THE_AUTHOR = ("x-original-from", "x-original-sender", "x-mailfrom")
_VIA = re.compile(r"""['"]?(?P<name>.+?)['"]?(?: \(?via | - \S+ at ).*""")


class Author(Struct, frozen=True):
    """Who wrote a mail.

    `identity` is what a contestant's folder is named by: as a rule, their `address`.
    `suspicion` is why the mail may be somebody else's.
    """

    identity: str
    address: str
    name: str
    by_list: bool = False
    suspicion: str = ""


def read_author(mail: Mail, trusted_lists: Collection[str] = ()) -> Author:
    """Find the author. Raises ValueError if From does not name one sender."""
    sender, name = read_sender(mail.headers.get("from", ""))
    author = _claimed_author(mail, sender, name, trusted_lists)
    if check := failed_check(mail, sender):
        return replace(author, suspicion=f"it failed {check}, so its sender may be forged")
    return author


def _claimed_author(mail: Mail, sender: str, name: str, trusted_lists: Collection[str]) -> Author:
    headers = mail.headers
    named_lists = _list_addresses(headers)
    lists = named_lists | {*trusted_lists}
    via = _VIA.fullmatch(name) if named_lists or sender in lists else None
    name = via["name"] if via else name
    is_posted = sender in lists and (via or sender in addresses_in(headers.get("to", "")))
    if not (is_posted or sender in trusted_lists):
        return Author(sender, sender, name)
    author = _author_on_list(mail, sender, name, lists)
    if author.address == sender and not via:  # the list's own notice
        return Author(sender, sender, name)
    if sender not in trusted_lists:
        unnamed = "it came by a list that is not under mailing-lists in contest.yaml"
        return replace(author, suspicion=unnamed)
    return author


def _author_on_list(mail: Mail, sender: str, name: str, lists: set[str]) -> Author:
    headers = mail.headers
    reply_to, copied = (addresses_in(headers.get(each, "")) - lists for each in ("reply-to", "cc"))
    recipients = addresses_in(headers.get("to", "")) | addresses_in(headers.get("cc", ""))
    for header in _NAMING_THE_AUTHOR:
        with suppress(ValueError):
            address, own_name = read_sender(headers.get(header, ""))
            identity = address if sender in recipients else f"{address} via {sender}"
            # A list writes one of these headers, and passes on any others that its sender wrote.
            claims = [each for naming in _NAMING_THE_AUTHOR for each in mail.repeated[naming]]
            others = reply_to.union(copied, *map(addresses_in, claims)) - {address}
            suspicion = "its list's headers name more than one author" if others else ""
            return Author(identity, address, own_name or name, by_list=True, suspicion=suspicion)
    # Mailman adds the author to Reply-To or to Cc. Anyone can name others there, so this tells the
    # list's authors apart, but never makes one of them the contestant who has that address.
    named = reply_to or copied
    identity = f"{' '.join(sorted(named)) or name} via {sender}"
    return Author(identity, min(named, default=sender), name, by_list=True)


def _list_addresses(headers: Mapping[str, str]) -> set[str]:
    """The addresses of the mailing list that passed the mail on, if one did."""
    found = {each for name in _NAMING_THE_LIST for each in addresses_in(headers.get(name, ""))}
    list_id = headers.get("list-id", "").rpartition("<")[2].strip("> ").lower()
    for dot in re.finditer(r"\.", list_id[:255]):
        found.add(f"{list_id[: dot.start()]}@{list_id[dot.end() :]}")
    return found
