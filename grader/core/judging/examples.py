"""Has an event's own programs complete its public cases, for a command that judges nobody."""

from collections.abc import Callable

from msgspec.structs import replace

from grader.core.judging.opening import Options, open_judge
from grader.core.judging.suites import wants_answer
from grader.core.loading import EventPlugin, Plugins
from grader.model import Contest, Event


def with_answers(
    public: Event, contest: Contest, plugins: Plugins, notify: Callable[[str], None]
) -> Event:
    """`public` has no hidden case. One that cannot be answered is shown as it is."""
    plugin = EventPlugin.of(public)
    if not any(wants_answer(case, public, plugin) for case in public.cases):
        return public
    contest = replace(contest, events={public.name: public})
    with open_judge(contest, plugins, Options(own_code=True), notify) as judge:
        suite = judge.suite_for(public, seed=None)
    for name, outcome in suite.unanswered.items():
        notify(f"Warning: the case {name} is shown without its answer: {outcome.message}")
    return suite.event
