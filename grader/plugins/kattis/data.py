"""Reads a folder of `data/`: its cases byte for byte and in order, and the settings for them."""

from collections.abc import Container, Iterator, Mapping
from pathlib import Path

from msgspec import Struct

from grader.errors import GradeError
from grader.files.case_files import joined
from grader.files.reading import shown
from grader.files.yaml_values import YamlValue
from grader.model import Blob, Case, Environment, Example, Level, as_blob
from grader.plugins.kattis.flags import TokenFlags
from grader.plugins.kattis.package import Package, misnamed
from grader.plugins.kattis.settings import Settings
from grader.plugins.kattis.slips import formats_spelling, saving_fault
from grader.plugins.kattis.values import Fields, arguments, fields_of, first_of

OLD_SCORING_KEYS = ("on_reject", "grading", "grader_flags", "accept_score", "reject_score", "range")
NEW_SCORING_KEYS = ("max_score", "score_aggregation", "require_pass", "scoring")
_STATIC_KEYS = ("static_validation", "static_validation_score", "static_validator_args")
_CASE_KEYS = (
    *("args", "input_validator_args", "input_validator_flags"),
    *("output_validator_args", "output_validator_flags"),
    # These change no verdict.
    *("full_feedback", "hint", "description", "answer_validator_args", "answer_validator_flags"),
    *("input_visualizer_args", "output_visualizer_args", "test_case_visualizer_args"),
)
_ENDINGS = (".in", ".ans", ".out", ".yaml", ".files", ".interaction", ".statement")
_NOT_SHOWN = Example(as_blob("(the judge keeps this case's files to itself)\n"))


class DataFolder(Struct, frozen=True):
    """A folder of cases. `own` is what its own file sets, and `settings` adds what it inherits."""

    name: str
    where: str  # its path, for a message
    own: Fields | None
    settings: Fields
    children: tuple[DataFolder | str, ...]  # a case is there by its name

    def walk(self) -> Iterator[DataFolder]:
        yield self
        for child in self.children:
            if isinstance(child, DataFolder):
                yield from child.walk()

    def cases(self) -> Iterator[str]:
        """All that lie within it, in order."""
        for child in self.children:
            yield from child.cases() if isinstance(child, DataFolder) else [child]


class DataReader:
    """Reads folders of cases, and gathers all of their `cases`, and what goes with each, by name.

    `examples` are the dialogues in `sample` that belong to no case.
    """

    def __init__(self, package: Package, settings: Settings, *, has_validator: bool) -> None:
        self._package, self._settings, self._has_validator = package, settings, has_validator
        self.cases: dict[str, Case] = {}
        self.input_validator_args: dict[str, YamlValue | None] = {}
        self.outputs: dict[str, Blob] = {}  # those to put to the output validator
        self.examples: list[Case] = []
        self._badly_saved: dict[str, list[Path]] = {}  # by what is wrong with them
        self._top = package.find(package.folder, "data") or package.folder / "data"
        self._own = self._group_file(self._top)
        self._inherited = {**settings.group_defaults, **(self._own or {})}

    def judged(self) -> DataFolder:
        """The root, with `sample` and `secret`."""
        folders = [self.folder(name) for name in ("sample", "secret")]
        self._warn_of_saving()
        with_cases = tuple(folder for folder in folders if folder and folder.children)
        return DataFolder("", shown(self._top), self._own, self._inherited, with_cases)

    def folder(self, name: str) -> DataFolder | None:
        path = self._package.find(self._top, name)
        return self._read(path, self._inherited) if path else None

    def _read(self, folder: Path, inherited: Fields) -> DataFolder:
        own = self._group_file(folder)
        settings = {**inherited, **(own or {})}
        paths = {path.name: path for path in self._package.listing(folder)}
        children: list[DataFolder | str] = []
        for path in sorted(paths.values(), key=_order):
            _check_ending(path, paths)
            stem = path.name.rpartition(".")[0]
            is_part_of_case = f"{stem}.in" in paths
            if self._package.checked(path).is_dir():
                if not (path.suffix == ".files" and is_part_of_case):
                    inner = self._read(path, settings)
                    children += [inner] if inner.children else []
            elif path.suffix == ".in":
                children.append(self._case(folder / stem, paths, settings))
            elif path.suffix == ".ans" and not is_part_of_case:
                self._package.note(path, f"has no {stem}.in, so its case is missing", Level.FAIL)
            elif path.suffix == ".interaction" and not is_part_of_case and self._is_public(path):
                dialogue = Example(self._package.blob(path), is_dialogue=True)
                self.examples.append(Case(self._name(folder / stem), "", example=dialogue))
        return DataFolder(self._name(folder), shown(folder), own, settings, tuple(children))

    def _group_file(self, folder: Path) -> Fields | None:
        path = self._package.find(folder, "test_group.yaml", "testdata.yaml")
        if path is None:
            return None
        known = (*OLD_SCORING_KEYS, *NEW_SCORING_KEYS, *_STATIC_KEYS, *_CASE_KEYS)
        fields = fields_of(self._package.yaml(path, filled=True), *known)
        if (static := first_of(fields, *_STATIC_KEYS)) and static.value != "false":
            static.fail(f"{static.key} needs a static validator, which is not supported")
        return _respelt(fields)

    def _case(self, base: Path, beside: Mapping[str, Path], settings: Fields) -> str:
        def part(*endings: str) -> Blob | None:
            paths = (beside[base.name + end] for end in endings if base.name + end in beside)
            return next(map(self._package.blob, paths), None)

        name = self._name(base)
        if (own := beside.get(f"{base.name}.yaml")) and base.name not in ("testdata", "test_group"):
            fields = fields_of(self._package.yaml(own, filled=True), *_CASE_KEYS)
            settings = {**settings, **_respelt(fields)}
        data, answer = part(".in") or as_blob(""), part(".ans")
        is_dialogue = self._settings.validation.is_dialogue
        if answer is None and not (is_dialogue or name.startswith("invalid_input")):
            raise GradeError(f"{shown(base)}.in has no {base.name}.ans beside it")
        for path in filter(None, (beside.get(base.name + end) for end in (".in", ".ans"))):
            if fault := saving_fault(path):
                self._badly_saved.setdefault(fault, []).append(path)
        example, is_public = None, self._is_public(base)
        if dialogue := is_public and part(".interaction"):
            example = Example(dialogue, is_dialogue=True)
        elif is_public and part(".in.statement", ".ans.statement", ".out"):
            example = Example(part(".in.statement") or data, part(".ans.statement", ".out", ".ans"))
        elif is_public and self._settings.validation.interactive:
            example = _NOT_SHOWN
        is_shown_as_it_is = is_public and not (example or is_dialogue)
        if output := part(".out") or (answer if is_shown_as_it_is else None):
            self.outputs[name] = output
        self.input_validator_args[name] = settings.get("input_validator_args")
        self.cases[name] = Case(
            *(name, data, answer or "", self._name(base.parent), not is_public),
            environment=self._environment(base, beside.get(f"{base.name}.files"), settings),
            validator_args=self._validator_args(settings.get("output_validator_args")),
            example=example,
        )
        return name

    def _warn_of_saving(self) -> None:
        for fault, (first, *others) in self._badly_saved.items():
            alike = f" ({len(others) + 1:,} data files do)" if others else ""
            text = f"has {fault}{alike}; data is used byte for byte, so save it as UTF-8 with LF"
            self._package.note(first, text)
            self._package.warn(first, text)

    def _environment(self, base: Path, folder: Path | None, settings: Fields) -> Environment:
        try:
            files = joined({}, self._package.files(folder))
            return Environment(arguments(settings.get("args")), files)
        except ValueError as error:
            raise GradeError(f"{shown(base)}: {error}") from error

    def _validator_args(self, node: YamlValue | None) -> tuple[str, ...]:
        if node and isinstance(node.value, dict):
            node.fail(f"{node.key} that name a validator are not supported; give only the flags")
        args: tuple[str, ...] = ()
        for each in filter(None, (self._settings.validator_flags, node)):
            args += arguments(each)
            if not self._has_validator:
                with each.blamed():
                    TokenFlags.parse(args)
        return args

    def _name(self, path: Path) -> str:
        return path.relative_to(self._top).as_posix()

    def _is_public(self, path: Path) -> bool:
        return self._name(path).startswith("sample/")


def _check_ending(path: Path, beside: Container[str]) -> None:
    """Refuse a case's file, such as `1.IN` or `1.yml`, whose ending would hide it."""
    stem, dot, ending = formats_spelling(path.name).rpartition(".")
    name = path.name[: len(stem)] + dot + ending
    if name != path.name and dot + ending in _ENDINGS and name not in beside:
        case = path.name[: len(stem)].removesuffix(".in").removesuffix(".ans")
        if ending in ("in", "ans") or f"{case}.in" in beside:
            raise misnamed(path, name)


def _order(path: Path) -> tuple[str, str]:
    return path.name.removesuffix(".in"), path.name


def _respelt(fields: Fields) -> Fields:
    """With the newer name for each validator's flags, so that either overrides the other."""
    return {key.replace("validator_flags", "validator_args"): node for key, node in fields.items()}
