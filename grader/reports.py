"""What a report is made with: the boards, what each reader may see, and the shared wording.

`Reporter` and `Request` are public. The rest serves the built-in reports, and may change.
"""

from grader.core.feedback.freezing import as_public
from grader.core.feedback.redaction import for_contestant, for_everyone, public_part, shown_cases
from grader.core.feedback.ungraded import public_reasons
from grader.core.ranking.boards import KINDS, Board, Cell, Row, boards
from grader.core.ranking.countries import fold, shared_countries, slug
from grader.core.ranking.names import country_names, display_names, group_names
from grader.core.ranking.roles import minute_of, roles
from grader.core.ranking.standings import best_first
from grader.core.reports import cases, scores, undecided, wording
from grader.core.reports.changes import add_changes
from grader.core.reports.json_report import document, dump
from grader.hookspecs import Reporter
from grader.model import Request

# Each of these brings a large library, which the other reports have no use for.
lazy from grader.core.reports.event.dialect import EMBEDDED_IMAGE, StatementParser
lazy from grader.core.reports.maths.tree import read_formula
lazy from grader.core.reports.terminal.page import Page, as_text_in_a_sheet

__all__ = ["Reporter", "Request"]
