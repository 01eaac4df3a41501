"""Keeps mail addresses out of what is shown."""

import re

# It needs a dot after the @, which spares a nickname such as S@mple.
_ADDRESS = re.compile(r"[^\s<>()\[\]/,;:@]{1,64}(?:@|%40)(?:[\w-]+(?:\.[\w-]+)+|\[[\w.:]+\])")


def hide_addresses(text: str, sender: str = "") -> str:
    """Replace each address with `[address]`.

    `sender` is hidden even if it has an unusual form, such as root@localhost.
    """
    if "@" not in text and "%40" not in text:
        return text
    text = _ADDRESS.sub("[address]", text)
    return re.sub(re.escape(sender), "[address]", text, flags=re.IGNORECASE) if sender else text
