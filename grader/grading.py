"""All of the core that the built-in plugins with commands may use. It is not public.

They ask a `Judge` for work, and never see its dispatcher or its workers.
"""

from grader.cli.checked_file import read_attempt
from grader.cli.progress import judge_with_progress
from grader.cli.recording import judge_with_record
from grader.core.contest.counting import placed
from grader.core.contest.event_folder import read_event
from grader.core.contest.finality import NotFinal, check_clocks, check_final
from grader.core.contest.layout import UNZIP_IT, anchored, event_name, is_archive, secret_folders
from grader.core.contest.reading import (
    contest_lineup,
    has_settings,
    read_contest,
    read_unsettled,
    settings_in,
)
from grader.core.contest.seed import SEED_FILE, with_seed
from grader.core.contest.settling import Unsettled
from grader.core.contest.time_limits import KeptLimits, keep_limit
from grader.core.entries.event_names import (
    event_named,
    find_phrases,
    in_divisions,
    labels_of,
    likely_event,
    named_events,
    named_numbers,
    phrases_for,
)
from grader.core.entries.profiles import PROFILE_NAMES, people_in, read_contestant, with_people
from grader.core.entries.programs import read_entry, without_txt
from grader.core.entries.several.gathering import files_in_zip
from grader.core.entries.several.names import HEADERS_AND_MODULES
from grader.core.entries.several.program import read_files
from grader.core.entries.storing import edited_profile, profile_yaml, store_attempt, store_profile
from grader.core.feedback.explaining import Reader, feedback_on
from grader.core.feedback.feedback import Feedback, Usage
from grader.core.feedback.fitting import behaviour, best_hint
from grader.core.feedback.freezing import as_public, pending_result
from grader.core.feedback.hints import record_mistakes, with_hints
from grader.core.feedback.own_input import run_on_input
from grader.core.feedback.redaction import (
    for_remote_contestant,
    public_part,
    shown_cases,
    with_told_values,
)
from grader.core.feedback.rerunning import rerun, with_evidence
from grader.core.feedback.shrinking import smallest_failure
from grader.core.grading import grade_contest
from grader.core.judging.deriving import Deriving
from grader.core.judging.judge import Judge
from grader.core.judging.opening import Options, open_judge
from grader.core.judging.repeatability import drawn_elsewhere
from grader.core.judging.scoring import untimely
from grader.core.judging.suites import Suite, check_written, wants_answer
from grader.core.judging.timing import derived_limit, jury_solutions, slowest
from grader.core.jury import rejudging
from grader.core.jury.approving import ask_to_apply
from grader.core.jury.facts import Fact
from grader.core.jury.stocktaking import Stocktaking, announce
from grader.core.languages.adjusting import for_contest
from grader.core.languages.base import Language
from grader.core.languages.values import Runtime, Unavailable
from grader.core.loading import EventPlugin, blamed_on
from grader.core.ranking.boards import Board, Row
from grader.core.ranking.countries import fold, slug
from grader.core.ranking.names import display_names
from grader.core.ranking.objectives import bests_of, compared
from grader.core.ranking.roles import minute_of, roles
from grader.core.ranking.rulings import as_ruled
from grader.core.ranking.standings import Scoreboard, best_first, score_of, with_standings
from grader.core.record.log import Approval
from grader.core.record.record import Record
from grader.core.record.serving import sole_server
from grader.core.reports.acts import act_effect, act_files, act_title
from grader.core.reports.cases import expected_files, given_parts, readable
from grader.core.reports.changes import changes_between, rank_changes
from grader.core.reports.entry.exhibits import (
    Exhibit,
    difference,
    exhibit_lines,
    exhibit_of,
    exhibits,
    labelled,
    room_beside_labels,
)
from grader.core.reports.entry.feedback import body, under_headline
from grader.core.reports.entry.feedback_json import brief_run_fields
from grader.core.reports.json_report import counting_fields, dump, in_utc, standings_fields
from grader.core.reports.scores import beside_best, result_measure_fields
from grader.core.reports.terminal import findings
from grader.core.reports.terminal.columns import fit, page_width, wrap
from grader.core.reports.wording import (
    all_rulings,
    judged_elsewhere,
    known_mistake,
    overruled,
    reason,
    ruled,
    short_path,
    spoken,
    whose,
)
from grader.core.running.describing import short_commands, version
from grader.core.running.host import Host
from grader.core.running.runner import Invocation, Runner, open_runner
from grader.core.running.syntax import syntax_error
from grader.core.running.tools import tool_rules
from grader.core.sandbox.choice import NoSandbox, choose_sandbox
from grader.core.sandbox.installation import user_cache
from grader.core.sandbox.resources import usable_cores
from grader.core.scheduling.jobs import Job
from grader.core.scheduling.keys import program_key
from grader.core.scheduling.scheduler import Scheduler, Urgency
from grader.core.scheduling.stops import Stops
from grader.core.scheduling.stopwatch import Stopwatch
from grader.core.scheduling.turns import Owner, acting_for
