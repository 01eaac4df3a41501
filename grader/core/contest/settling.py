"""Puts the schedule and the rulings of `contest.yaml` to work on what a folder holds."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from grader.core.contest.counting import within_round
from grader.core.contest.rulings import Rulings
from grader.core.contest.schedule import with_round
from grader.core.loading import Plugins
from grader.files.yaml_values import YamlValue
from grader.model import Contest


class Unsettled(Struct, frozen=True):
    """A contest whose events and attempts are as they were handed in, and its `settings`.

    A server keeps it, to see what other settings would do without reading the events again.
    """

    contest: Contest
    settings: Mapping[str, YamlValue]

    def settled(self, plugins: Plugins) -> Contest:
        contest = with_round(self.contest, self.settings, plugins)
        rulings = Rulings(self.settings.get("rulings"), contest)
        contest = replace(
            contest,
            rulings=tuple(rulings.on_events),
            attempt_rulings=tuple(rulings.on_attempts),
            notices=(*contest.notices, *rulings.notices),
        )
        return within_round(contest)
