"""The frozen values that flow from a contest's files to its reports."""

from grader.model.act import Act, ActKind, Waiting
from grader.model.attempt import Artifact, Attempt, Program, Uncounted
from grader.model.blob import Blob, FileBlob, MemoryBlob, Spool, as_blob
from grader.model.case import Case, Environment, Example
from grader.model.completing import Admission, Include
from grader.model.contest import AttemptRuling, Contest, LanguageSettings, RuledAs, Ruling
from grader.model.contestant import Contestant, Status
from grader.model.findings import Finding, Level
from grader.model.groups import Group
from grader.model.objective import Measure, Objective
from grader.model.points import total
from grader.model.problem import (
    COMPILER_LIMITS,
    Batch,
    Delivery,
    Event,
    Leniency,
    Limits,
    Mistake,
    PluginCode,
    Recipe,
    Rules,
)
from grader.model.ranking import Credit, History, Ranking, Score, Tries
from grader.model.report import Changes, Mark, Place, Report, Request, Standing
from grader.model.result import (
    Award,
    Evidence,
    GroupScore,
    Outcome,
    Result,
    failed,
    signature_of,
)
from grader.model.schedule import FeedbackLevel, Schedule
from grader.model.skipped import Skipped
from grader.model.solutions import Expectation, LimitOrigin, Solution, Timing
from grader.model.validation import InputValidator, Validation, ValidatorTests
from grader.model.verdict import Verdict
from grader.text import MIB

__all__ = [
    "COMPILER_LIMITS",
    "MIB",
    "Act",
    "ActKind",
    "Admission",
    "Artifact",
    "Attempt",
    "AttemptRuling",
    "Award",
    "Batch",
    "Blob",
    "Case",
    "Changes",
    "Contest",
    "Contestant",
    "Credit",
    "Delivery",
    "Environment",
    "Event",
    "Evidence",
    "Example",
    "Expectation",
    "FeedbackLevel",
    "FileBlob",
    "Finding",
    "Group",
    "GroupScore",
    "History",
    "Include",
    "InputValidator",
    "LanguageSettings",
    "Leniency",
    "Level",
    "LimitOrigin",
    "Limits",
    "Mark",
    "Measure",
    "MemoryBlob",
    "Mistake",
    "Objective",
    "Outcome",
    "Place",
    "PluginCode",
    "Program",
    "Ranking",
    "Recipe",
    "Report",
    "Request",
    "Result",
    "RuledAs",
    "Rules",
    "Ruling",
    "Schedule",
    "Score",
    "Skipped",
    "Solution",
    "Spool",
    "Standing",
    "Status",
    "Timing",
    "Tries",
    "Uncounted",
    "Validation",
    "ValidatorTests",
    "Verdict",
    "Waiting",
    "as_blob",
    "failed",
    "signature_of",
    "total",
]
