"""Tells mail that was thrown away, which a mailbox or an export may still hold."""

import re

from grader.plugins.mail.message.charsets import header_text

# Takeout gives Gmail's labels in the account's language.
_BINS = frozenset(
    """spam, junk, junk email, junk e-mail, trash, bin, deleted items, deleted messages, drafts,
    papierkorb, corbeille, papelera, lixeira, lixo, cestino, prullenbak, kosz, koš, kuka,
    papperskorg, papperskorgen, skräppost, papirkurv, roskakori, roskaposti, çöp kutusu, корзина,
    спам, кошик, ゴミ箱, 迷惑メール, 휴지통, 스팸, 스팸함, 垃圾邮件, 已删除邮件, 垃圾桶,
    垃圾郵件""".replace("\n    ", " ").split(", ")
)
# Thunderbird keeps a deleted mail in its mbox until that is compacted.
_DELETED_BITS = {"x-mozilla-status": 0x0008, "x-mozilla-status2": 0x0020_0000}
_DELETED = "it is marked as deleted"


def discarded_by_headers(head: bytes) -> str:
    """How a mail's own headers show it, or nothing."""
    text = re.sub(r"\n[ \t]+", " ", head.decode(errors="replace"))
    for name, value in re.findall(r"^(x-[\w-]+):(.{0,4096})", text, re.IGNORECASE | re.MULTILINE):
        name, value = name.lower(), value.strip()
        if name == "x-gmail-labels":
            for label in header_text(value).split(","):
                if label.strip(' "').casefold() in _BINS:
                    return f"it has the label {label.strip()}"
        elif _flags_deletion(name, value):
            return _DELETED
    return ""


def _flags_deletion(name: str, value: str) -> bool:
    if name in _DELETED_BITS and re.fullmatch("[0-9a-fA-F]{4,8}", value):
        return bool(int(value, 16) & _DELETED_BITS[name])
    return name == "x-status" and "D" in value and value.isupper()


def discarded_by_name(name: str) -> str:
    """How the name of a mailbox, or the flags in that of a Maildir's file, show it."""
    if name.casefold().removesuffix(".mbox") in _BINS:
        return f"it is in {name}"
    return _DELETED if re.search(r"[:;!]2,[A-Z]*T[A-Za-z]*$", name) else ""
