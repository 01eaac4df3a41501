"""An event: its rules, its cases and its author's programs."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from decimal import Decimal
from pathlib import Path

from msgspec import Struct, field
from msgspec.structs import replace

from grader.model.attempt import Program
from grader.model.blob import Blob
from grader.model.case import Case
from grader.model.completing import Admission, Include
from grader.model.findings import Finding
from grader.model.groups import Group
from grader.model.names import name_key
from grader.model.objective import Objective
from grader.model.points import total
from grader.model.solutions import LimitOrigin, Solution, Timing
from grader.model.validation import InputValidator, Validation, ValidatorTests
from grader.model.verdict import Verdict


class Limits(Struct, frozen=True):
    """What one case may use."""

    time: float = 2  # CPU seconds
    memory: float = 256  # MiB, as are the next two
    output: float = 8
    disk: float = 64
    processes: int = 32
    judge: float = 30  # seconds that a plugin's judge may think for at a stretch
    counts_stderr: bool = False  # towards `output`; otherwise its surplus is cut off


LEAST_LIMIT = 0.001
MOST_LIMITS = {"time": 3600, "memory": 65_536, "output": 1024, "disk": 65_536, "judge": 3600}
COMPILER_LIMITS = Limits(time=60, memory=2048, disk=512)


class Delivery(Struct, frozen=True):
    """How a case's input reaches a program."""

    stdin: bool = True
    file: str | None = None
    variable: str | None = None
    terminal: bool = False
    exact: bool = False  # byte for byte, with no line end added or changed
    writable: bool = False  # a case's files may be changed, and win over the program's own
    output_file: str | None = None  # which the program writes, in place of its stdout


class Leniency(Struct, frozen=True):
    """What a built-in comparison lets pass. A number may be off by either tolerance."""

    absolute: Decimal | None = None
    relative: Decimal | None = None
    ignore_case: bool = False

    @property
    def tolerates(self) -> bool:
        return self.absolute is not None or self.relative is not None


class Batch(Struct, frozen=True):
    """An order for generated cases."""

    group: str
    count: int


class Recipe(Struct, frozen=True):
    """How a case's input is made: it is what `program` prints, or else writes as one of `files`."""

    program: Program
    args: tuple[str, ...] = ()
    files: tuple[str, ...] = ()


class Mistake(Struct, frozen=True):
    """A known-wrong solution. A pack has no `program`, only the `signatures` of its failures."""

    name: str
    hint: str
    program: Program | None = None
    signatures: Mapping[str, str] = {}
    verdict: Verdict | None = None  # the one that it should get, where it says so


class PluginCode(Struct, frozen=True):
    """An event's `plugin.py`, and every file in its folder that it could import, read or run."""

    file: Path
    files: Mapping[str, Blob]
    executables: frozenset[str] = frozenset()
    modified: Mapping[str, int] = {}  # each file's time, when it was read

    def is_unchanged(self) -> bool:
        """Whether its folder, from which the plugin reads, still holds what `files` does."""
        try:
            times = {name: (self.file.parent / name).stat().st_mtime_ns for name in self.modified}
        except OSError:
            return False
        return times == self.modified

    def copied_to(self, folder: Path) -> PluginCode:
        """Write the files into an empty folder, and return the plugin as it stands there."""
        for name, data in self.files.items():
            data.save(folder / name, executable=name in self.executables)
        return PluginCode(folder / self.file.name, self.files, self.executables)


JUDGE, INTERACTOR = "judge", "interactor"


class Rules(Struct, frozen=True):
    """All of an event that can change a case's verdict."""

    delivery: Delivery = Delivery()
    compare: str = "lines"
    leniency: Leniency = Leniency()
    each_case_scores: bool = False  # or else a group earns its lowest score
    limits: Limits = Limits()
    plugin: PluginCode | None = None
    hooks: frozenset[str] = frozenset()  # those of the plugin that have a say in verdicts
    has_files: bool = False  # whether any case gives or expects some
    judges_files: bool = False  # whether its judge asks for what a program wrote
    checker: str = ""  # a plugin's, which judges in place of `compare`
    validation: Validation | None = None
    by_content: bool = False  # whether equal cases run once, as its checker can't tell them apart
    withheld: str = ""  # JUDGE or INTERACTOR, in a pack that lacks it
    objective: Objective | None = None

    @property
    def judges_values(self) -> bool:
        """Whether judging gives raw values in place of points."""
        return bool(self.objective and self.objective.is_judged)

    @property
    def measures_cases(self) -> bool:
        """Whether each case has its own raw value. A package's tree sums them up."""
        return self.judges_values and not self.validation

    @property
    def is_interactive(self) -> bool:
        """Whether a judge talks to the program while it runs."""
        return "grader_interact" in self.hooks or bool(
            self.validation and self.validation.interactive
        )


class Event(Struct, frozen=True, kw_only=True):
    """One task of a contest, as a format reads it."""

    title: str
    cases: Sequence[Case]
    references: Sequence[Program] = ()
    statements: Mapping[str, str] = {}  # Markdown by language code; English is "en"
    points: Mapping[str, float] = field(default_factory=lambda: {"": 1})  # by group; "" is all
    rules: Rules = Rules()
    # The grader fills these in, after the format.
    name: str = ""
    folder: Path = Path()
    format: str = ""
    trusted: bool = False  # whether its author could run any code, through a plugin
    label: str = ""
    practice: bool = False  # whether it is open before the start, and never counts
    start: datetime | None = None
    own_points: Mapping[str, float] | None = None  # its tree's, if the contest has set others
    fixtures: Path = Path()  # where its cases are written
    division: str | None = None
    number: int | None = None
    deadline: datetime | None = None
    files: Mapping[str, Blob] = {}  # those that every case gives, generated ones too
    includes: Mapping[str, Include] = {}  # by language
    lines: Mapping[str, int] = {}  # where each case stands in the fixtures
    data_files: Mapping[Blob, Path] = {}  # the file beside the fixtures that some data came from
    batches: tuple[Batch, ...] = ()
    recipes: Mapping[str, Recipe] = {}  # for the cases that have no input until a program has run
    needs_answers: bool = False  # whether its checker does, so that a reference is to give them
    mistakes: tuple[Mistake, ...] = ()
    withheld: tuple[str, ...] = ()  # the groups whose hidden cases were taken out, as in a pack
    timing: Timing = Timing(origin=LimitOrigin.GIVEN)
    groups: Group | None = None  # by default, the tree of one level that `points` stands for
    subtasks: tuple[str, ...] = ()  # those of its tree's groups that add up; by default, `points`'
    unbounded: bool = False  # whether its points have no known maximum; it is then worth 0
    admission: Admission = Admission()
    python: str = ""  # PyPy or CPython, for a package that takes Python
    attachments: Mapping[str, Blob] = {}
    examples: tuple[Case, ...] = ()  # shown beside the public cases, and never run
    solutions: tuple[Solution, ...] = ()  # all of a package's, its references among them
    input_validators: tuple[InputValidator, ...] = ()
    validator_tests: ValidatorTests = ValidatorTests()
    findings: tuple[Finding, ...] = ()  # what its reader has to tell `verify`

    @property
    def worth(self) -> float:
        return total(self.points.values())

    @property
    def unscaled(self) -> Event:
        """With the points that its tree of groups gives."""
        return replace(self, points=self.own_points) if self.own_points else self

    @property
    def names(self) -> tuple[str, ...]:
        """What a file may be named after."""
        return (self.name, self.label.lower()) if self.label else (self.name,)

    @property
    def short_name(self) -> str:
        """What heads its column."""
        return self.label or self.name

    def _without_samples(self, program: Program) -> Program:
        """Its author's copies of the public cases' files would be strays on other cases."""
        if len(program.files) == 1:
            return program
        public = (case for case in self.cases if not case.hidden)
        names = {
            name_key(name)
            for case in public
            for name in (*case.environment.files, *case.answer_files)
        }
        files = {
            name: data
            for name, data in program.files.items()
            if name == program.main or name_key(name) not in names
        }
        return replace(program, files=files)

    def completed(self, program: Program) -> Program:
        """The program with the files that join it here, which win over its own."""
        whole = program = self._without_samples(program)
        language = program.language
        if language in self.includes:
            whole = self.includes[language].applied_to(program, self.name)
        defect = program.defect or self.admission.objection(program)
        runs_as = program.runs_as or self.admission.runs_as.get(language, language)
        return replace(whole, language=runs_as, defect=defect)

    def with_time_limit(self, seconds: float) -> Event:
        limits = replace(self.rules.limits, time=seconds)
        return replace(self, rules=replace(self.rules, limits=limits))
