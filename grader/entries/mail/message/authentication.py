"""Reads what the servers on a mail's way found when they checked its sender (RFC 8601)."""

import re

from grader.entries.mail.message.mime import Mail

_COMMENT = re.compile(r'\([^()]*\)|"[^"]*"')
_RESULT = re.compile(r"(?:^|;)\s*(spf|dkim|dmarc|compauth)\s*=\s*(\w+)")


def failed_check(mail: Mail) -> str:
    """The check that shows its From to be forged, such as DMARC, or nothing.

    Each header is weighed alone, since a sender can add one that claims a pass.
    """
    headers = mail.repeated
    reports = [*headers["authentication-results"], *headers["x-original-authentication-results"]]
    for report in reports or [f"spf={each}" for each in headers["received-spf"]]:
        results = _RESULT.findall(_COMMENT.sub(" ", report.lower()))
        failed = [check for check, result in results if result in ("fail", "softfail")]
        # Forwarding breaks SPF, and a list's footer breaks DKIM, so either may stand for the other.
        if "dmarc" in failed:
            return "DMARC"
        if "compauth" in failed:
            return "Microsoft's check"
        if failed and not any(result == "pass" for _, result in results):
            return str(failed[0]).upper()
    return ""
