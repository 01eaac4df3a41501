"""Reads what the servers on a mail's way found when they checked its sender (RFC 8601)."""

import re

from grader.plugins.mail.message.mime import Mail

_COMMENT = re.compile(r'\([^()]*\)|"[^"]*"')
_RESULT = re.compile(r"(?:^|;)\s*(spf|dkim|dmarc|compauth)\s*=\s*(\w+)([^;]*)")
_DOMAIN = re.compile(r"(?:header\.[di]|smtp\.mailfrom)\s*=\s*(?:[^\s@]*@)?([\w.-]+)")
_OF_FROM = {"dmarc": "DMARC", "compauth": "Microsoft's check"}


def failed_check(mail: Mail, sender: str) -> str:
    """The check that shows its From to be forged, such as DMARC, or nothing.

    Forwarding breaks SPF, and a list's footer breaks DKIM, so a pass of either excuses the other.
    It never does from further down, where the sender could have written it.
    """
    has_passed = False
    for name, report in mail.checks:
        text = f"spf={report}" if name == "received-spf" else report
        results = _RESULT.findall(_COMMENT.sub(" ", text.lower()))
        has_passed |= any(
            result == "pass" and (check in _OF_FROM or _vouches_for(sender, details))
            for check, result, details in results
        )
        failed: list[str] = [check for check, result, _ in results if result.endswith("fail")]
        for check in failed:
            if check in _OF_FROM:
                return _OF_FROM[check]
        if failed and not has_passed:
            return failed[0].upper()
    return ""


def _vouches_for(sender: str, details: str) -> bool:
    """Anyone can pass a check for a domain of their own."""
    own = "." + sender.rpartition("@")[2]
    passed = ["." + domain for domain in _DOMAIN.findall(details)]
    return any(own.endswith(domain) or domain.endswith(own) for domain in passed)
