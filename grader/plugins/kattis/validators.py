"""Finds a package's output validators, and its input validators with their arguments."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path, PurePath

from grader.errors import GradeError
from grader.files.reading import label, listing, shown
from grader.files.yaml_values import YamlValue
from grader.model import Case, Environment, InputValidator, Level, Program
from grader.plugins.kattis.flat import SCRIPTS, programs_in
from grader.plugins.kattis.languages import is_code, language_of
from grader.plugins.kattis.programs import NoProgram, Programs, UnknownLanguage, check_size
from grader.plugins.kattis.settings import Settings
from grader.plugins.kattis.values import arguments

_NO_PROGRAM = "is no program, so it was not run"


class _Checktestdata(InputValidator, frozen=True):
    """A script in that language. Only `verify` needs it translated."""

    def runnable(self) -> Program:
        """As Python, which only ever runs in a sandbox."""
        from checktestdata.parser import ParserException, parse
        from checktestdata.tokenizer import tokenize

        script = super().runnable()
        try:
            source = parse(tokenize(script.files[script.main].read())).python_code(standalone=True)
        except ParserException as error:
            raise ValueError(f"line {error.token.line}: {error}") from error
        except Exception as error:  # its tokenizer raises several kinds
            raise ValueError(str(error) or type(error).__name__) from error
        return Program.of_source(f"{script.file}.py", "python", source)

    def environment(self, case: Case) -> Environment:
        return Environment()


def output_validators(programs: Programs, settings: Settings) -> tuple[Program, ...]:
    package = programs.package
    if static := package.find(package.folder, "static_validator"):
        raise GradeError(f"{shown(static)}: a static validator is not supported")
    single = package.find(package.folder, "output_validator")
    folder = single or package.find(package.folder, "output_validators")
    if not settings.allows_validator:
        if folder and _holds_a_program(programs, folder):
            unused = "is not used, since problem.yaml lacks `validation: custom`"
            package.note(folder, unused, Level.FAIL)
        return ()
    found = []
    inside = package.listing(single)
    if single and not (len(inside) == 1 and package.checked(inside[0]).is_dir()):
        with suppress(NoProgram):
            found = [programs.needed_tool(single)]
    else:
        found = programs.tools_in(folder)
    if not found and (settings.needs_validator or (folder and listing(folder))):
        where = shown(folder or package.folder)
        raise GradeError(f"{where} has no output validator that is a program, and needs one")
    if len(found) > 1 and folder and settings.validation.is_dialogue:
        raise GradeError(f"{shown(folder)}: only one validator can talk to an entry")
    return tuple(found)


def _holds_a_program(programs: Programs, folder: Path) -> bool:
    files = programs.package.files(folder)
    return any(
        PurePath(name).name in SCRIPTS or language_of(name, data, programs.plugins)
        for name, data in files.items()
    )


def input_validators(
    programs: Programs, args: Mapping[str, YamlValue | None]
) -> tuple[InputValidator, ...]:
    """No verdict rests on these, so one that cannot be read is only told of."""
    package, found = programs.package, []
    for name in ("input_validators", "input_format_validators"):
        folder = package.find(package.folder, name)
        for path, helpers in programs_in(package, folder, programs.plugins).items():
            for helper in helpers:
                if helper.is_file() and not is_code(helper, programs.plugins):
                    package.note(helper, _NO_PROGRAM)
            try:
                program = _input_validator(programs, path, helpers)
            except NoProgram:
                package.note(path, _NO_PROGRAM)
            except (UnknownLanguage, GradeError) as error:
                level = Level.FAIL if isinstance(error, GradeError) else Level.NOTE
                package.note(path, f"was not run: {error}", level)
                found.append(InputValidator(None))
            else:
                own = {case: _arguments(node, path) for case, node in args.items()}
                kind = _Checktestdata if path.suffix == ".ctd" else InputValidator
                found.append(kind(program, own, "kattis-input"))
    return tuple(found)


def _input_validator(programs: Programs, path: Path, helpers: Sequence[Path]) -> Program:
    if path.suffix != ".ctd":
        return programs.tool(path, helpers)
    script = programs.package.blob(path)
    check_size(path, [script])
    script = programs.package.filled(script)
    return Program(label(path, programs.root), "checktestdata", {path.name: script}, path.name)


def _arguments(node: YamlValue | None, validator: Path) -> tuple[str, ...]:
    """They are the same for all validators, or given for each by its name."""
    if node is None or not isinstance(node.value, dict):
        return arguments(node)
    by_name = node.value
    if by_name.keys() == {"name", "flags"}:
        by_name = {by_name["name"].name(): by_name["flags"]}
    return arguments(by_name.get(validator.name) or by_name.get(validator.stem))
