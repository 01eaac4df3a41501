"""What a built-in plugin's commands share with the grader's own. It is not public.

`grade --help` imports this, so whatever is slow to import is in `grader.grading`.
"""

from grader.cli.audience import Audience
from grader.cli.console import Status, notify, stdout_kept_clean
from grader.cli.loaded import loaded_plugins
from grader.cli.notices import tell_of_closed_events, tell_of_missing_deadlines
from grader.cli.options import (
    cache_option,
    chosen_events,
    contest_option,
    contest_root,
    events_argument,
    named_contest,
    running_options,
    scheduler_option,
    start_sandbox_search,
)
from grader.cli.output import deliver, output_file
from grader.cli.plugin_commands import event_commands
from grader.core.contest.locating import Locator
from grader.core.loading import Plugins
