"""The standings as the public and the jury see them, worked out once for all who ask."""

import time
from datetime import UTC, datetime
from threading import Lock, RLock

from grader.feedback.freezing import as_public
from grader.model import Report
from grader.reports.json_report import dump, standings_fields
from grader.reports.site.templating import Boards, all_boards, contest_facts
from grader.server.live.ledger import Ledger
from grader.server.web.content import Content


class View:
    """One state of the contest. All that the public is shown is made from its `report`."""

    def __init__(self, report: Report, now: datetime, *, jury: bool) -> None:
        self.report = report if jury else as_public(report, now)
        self.made, self.lock = time.monotonic(), RLock()
        self.pages: dict[str, Content] = {}  # for whoever holds the lock
        self._now, self._jury = now, jury
        self._json = b""
        self._drawn: tuple[Boards, dict[str, object]] | None = None

    def json(self) -> bytes:
        if not self._json:
            contest = self.report.contest
            frozen = not self._jury and contest.schedule.is_frozen(self._now)
            document = {"frozen": frozen, "standings": standings_fields(self.report)}
            self._json = dump(document).encode()
        return self._json

    def drawn(self) -> tuple[Boards, dict[str, object]]:
        """The boards, and what the site's templates need."""
        with self.lock:
            if not self._drawn:
                tables = all_boards(self.report)
                self._drawn = tables, contest_facts(self.report, tables, self._now)
            return self._drawn


class Views:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger, self._lock = ledger, Lock()
        self._kept: dict[tuple[bool, float], tuple[object, int, View]] = {}

    def of(self, *, jury: bool, stale: float = 0) -> View:
        """It may miss the verdicts of the last `stale` seconds, but never an edit or a start."""
        with self._lock:
            now, version = datetime.now(UTC), self._ledger.version
            stage = self._stage(now)
            its_stage, its_version, kept = self._kept.get((jury, stale), (None, 0, None))
            fresh = kept and (its_version == version or time.monotonic() - kept.made < stale)
            if kept and fresh and its_stage == stage:
                return kept
            view = View(self._ledger.report(), now, jury=jury)
            self._kept[jury, stale] = stage, version, view
            return view

    def _stage(self, now: datetime) -> object:
        contest = self._ledger.contest
        closed = [event.is_late(now) for event in contest.events.values()]
        times = contest.schedule.is_early(now), contest.schedule.is_frozen(now), closed
        return self._ledger.edits, times
