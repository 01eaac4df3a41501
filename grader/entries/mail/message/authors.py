"""Finds who wrote a mail, where a mailing list has put its own address in From."""

import re
from collections.abc import Mapping
from contextlib import suppress

from msgspec import Struct

from grader.entries.mail.message.addresses import addresses_in, read_sender

_NAMING_THE_LIST = ("list-post", "x-beenthere", "mailing-list")
_NAMING_THE_AUTHOR = ("x-original-from", "x-original-sender", "x-mailfrom")
_VIA = re.compile(r"""['"]?(?P<name>.+?)['"]?(?: \(?via | - \S+ at ).*""")


class Author(Struct, frozen=True):
    """Who wrote a mail.

    `identity` is what a contestant's folder is named by: as a rule, their `address`.
    """

    identity: str
    address: str
    name: str
    by_list: bool = False


def read_author(headers: Mapping[str, str]) -> Author:
    """Find the author. Raises ValueError if From does not name one sender."""
    sender, name = read_sender(headers.get("from", ""))
    lists = _list_addresses(headers)
    via = _VIA.fullmatch(name) if lists else None
    name = via["name"] if via else name
    if sender not in lists:
        return Author(sender, sender, name)
    recipients = addresses_in(headers.get("to", "")) | addresses_in(headers.get("cc", ""))
    for header in _NAMING_THE_AUTHOR:
        with suppress(ValueError):
            address, own_name = read_sender(headers.get(header, ""))
            identity = address if sender in recipients else f"{address} via {sender}"
            return Author(identity, address, own_name or name, by_list=True)
    # Mailman adds the author to Reply-To or to Cc. Anyone can name others there, so this tells the
    # list's authors apart, but never makes one of them the contestant who has that address.
    named = addresses_in(headers.get("reply-to", "")) - lists
    named = named or addresses_in(headers.get("cc", "")) - lists
    if not named and not via:  # the list's own notice
        return Author(sender, sender, name)
    identity = f"{' '.join(sorted(named)) or name} via {sender}"
    return Author(identity, min(named, default=sender), name, by_list=True)


def _list_addresses(headers: Mapping[str, str]) -> set[str]:
    """The addresses of the mailing list that passed the mail on, if one did."""
    found = {each for name in _NAMING_THE_LIST for each in addresses_in(headers.get(name, ""))}
    list_id = headers.get("list-id", "").rpartition("<")[2].strip("> ").lower()
    for dot in re.finditer(r"\.", list_id[:255]):
        found.add(f"{list_id[: dot.start()]}@{list_id[dot.end() :]}")
    return found
