"""Reads `problem.yaml`. A key that another version of the format has is honoured too."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from grader.files.reading import shown
from grader.files.yaml_parser import parse_yaml
from grader.files.yaml_values import YamlValue
from grader.model import COMPILER_LIMITS, LimitOrigin, Limits, Timing, Validation
from grader.plugins.kattis.domjudge import read_domjudge
from grader.plugins.kattis.package import Package
from grader.plugins.kattis.values import Fields, choice, fields_of, first_of, number, words

LEGACY, DRAFT, CURRENT = "legacy", "2023-07-draft", "2025-09"
STAND_IN_LIMIT = 10  # seconds, for as long as none can be derived
_VERSIONS = {
    **dict.fromkeys((LEGACY, "legacy-icpc"), LEGACY),
    **dict.fromkeys((DRAFT, "2023-07", "draft"), DRAFT),
    **dict.fromkeys((CURRENT, "2025-09-draft"), CURRENT),
}
_FOR_READERS = (
    *("uuid", "version", "author", "credits", "source", "source_url", "license"),
    *("rights_owner", "embargo_until", "embargo-until", "keywords", "verified", "comment"),
)
_KEYS = (
    *("problem_format_version", "type", "name", "limits", "validation", "validator_flags"),
    *("grading", "scoring", "languages", "allow_file_writing", "constants", *_FOR_READERS),
)
_LIMITS = (
    *("time_limit", "time_resolution", "time_multipliers", "time_multiplier", "time_safety_margin"),
    *("memory", "output", "code", "compilation_time", "compilation_memory"),
    *("validation_time", "validation_memory", "validation_output", "validation_passes"),
    *("generator_time", "visualizer_time"),  # BAPCtools' own
)
_TYPES = ("pass-fail", "scoring", "interactive", "multi-pass")
_VALIDATIONS = ("default", "custom", "score", "interactive", "multi-pass", "multipass")
_OLD_GROUP_KEYS = ("accept_score", "reject_score", "range", "on_reject")
_SCORING_KEYS = ("objective", "show_test_data_groups", "custom_scoring", *_OLD_GROUP_KEYS)
_OLD_ON_REJECT = {"first_error": "break", "worst_error": "continue", "grade": "continue"}


class Settings(Struct, frozen=True, kw_only=True):
    """What `problem.yaml` says. `validation` is yet to be given its programs."""

    version: str
    title: str
    points: float  # for solving a pass-fail problem
    is_scoring: bool
    objective: str  # max or min: which way a score is better
    validation: Validation
    needs_validator: bool
    allows_validator: bool  # `legacy` must ask for one, and later versions use any that is there
    validator_scores: bool
    validator_flags: YamlValue | None
    group_defaults: Fields  # from before groups had files of their own
    limits: Limits
    timing: Timing
    code_size: float | None
    languages: tuple[str, ...] | None
    constants: Mapping[str, str]


def read_settings(package: Package) -> Settings:
    path = package.find(package.folder, "problem.yaml")
    document = package.yaml(path) if path else parse_yaml("{}", shown(package.folder))
    version = _version(document.mapping().get("problem_format_version"))
    fields = fields_of(document, *_KEYS)
    limits = fields_of(fields.get("limits"), *_LIMITS)
    _check_guarantees(limits)
    kinds = {*_types(fields.get("type")), *_validation_words(fields.get("validation"))}
    needs_validator = bool(kinds & {"custom", "interactive", "multi-pass", "multipass"})
    # DOMjudge's ini has no key that asks for a validator, so one that is there is meant.
    allows_validator = needs_validator or not path or (version != LEGACY and "default" not in kinds)
    validator = package.find(package.folder, "output_validator", "output_validators")
    domjudge = read_domjudge(
        package, has_validator=bool(allows_validator and validator), is_alone=not path
    )
    if "points" in domjudge and "scoring" in kinds and domjudge["points"].name() != "1":
        domjudge["points"].fail("points cannot be given to a problem of the type scoring")
    given_time, origin = _time_limit(limits, domjudge)
    languages = words(fields.get("languages"))
    scoring = fields_of(first_of(fields, "grading", "scoring"), *_SCORING_KEYS)
    return Settings(
        version=version,
        title=_title(fields.get("name") or domjudge.get("name")),
        points=number(domjudge.get("points"), 1, 0, 1_000_000),
        is_scoring="scoring" in kinds,
        objective=choice(scoring.get("objective"), "max", "min"),
        validation=_validation(limits, kinds),
        needs_validator=needs_validator,
        allows_validator=allows_validator,
        validator_scores="score" in kinds or version != LEGACY,
        validator_flags=fields.get("validator_flags") or domjudge.get("special_compare_args"),
        group_defaults=_group_defaults(scoring),
        limits=Limits(
            time=number(given_time, STAND_IN_LIMIT, 0.001, 3600),
            memory=number(limits.get("memory"), 2048, 1, 65_536),
            output=number(limits.get("output"), 8, 0.001, 1024),
            counts_stderr=version == CURRENT,
        ),
        timing=_timing(limits, version, origin),
        code_size=number(limits["code"], 0, 0.001) if "code" in limits else None,
        languages=None if not languages or "all" in languages else languages,
        constants=_constants(fields.get("constants")),
    )


def _version(node: YamlValue | None) -> str:
    if node is None or node.value is None or node.null:
        return LEGACY
    if node.name() not in _VERSIONS:
        supported = f"{LEGACY}, {DRAFT} and {CURRENT} are"
        node.fail(f"the format version {node.name()!r} is not supported; {supported}")
    return _VERSIONS[node.name()]


def _types(node: YamlValue | None) -> tuple[str, ...]:
    for word in words(node):
        if node and word not in _TYPES:
            node.fail(f"the type {word!r} is not supported; {', '.join(_TYPES)} are")
    if node and {"pass-fail", "scoring"} <= {*words(node)}:
        node.fail("a problem cannot be both pass-fail and scoring")
    return words(node)


def _validation_words(node: YamlValue | None) -> tuple[str, ...]:
    if node and isinstance(node.value, dict):  # as early drafts of 2023-07 had it
        switches = fields_of(node, "interactive", "multipass", "multi-pass", "scoring")
        return ("custom", *(key for key in switches if key != "scoring" and switches[key].flag()))
    for word in words(node):
        if node and word not in _VALIDATIONS:
            node.fail(
                f"the validation {word!r} is not supported; {', '.join(_VALIDATIONS[:4])} are"
            )
    return words(node)


def _validation(limits: Fields, kinds: set[str]) -> Validation:
    usual = Validation()
    passes = int(number(limits.get("validation_passes"), 2, 2, 1000))
    return Validation(
        interactive="interactive" in kinds,
        passes=passes if kinds & {"multi-pass", "multipass"} else 1,
        time=number(limits.get("validation_time"), usual.time, 0.001, 3600),
        memory=number(limits.get("validation_memory"), usual.memory, 1, 65_536),
        output=number(limits.get("validation_output"), usual.output, 0.001, 1024),
    )


def _check_guarantees(limits: Fields) -> None:
    ours = {"compilation_time": COMPILER_LIMITS.time, "compilation_memory": COMPILER_LIMITS.memory}
    for key, most in ours.items():
        if number(limits.get(key), most, 0) > most:
            limits[key].fail(f"a {key} of over {most} is not supported")


def _timing(limits: Fields, version: str, origin: LimitOrigin) -> Timing:
    usual = Timing(origin=origin)
    if version == LEGACY:
        usual = replace(usual, multiplier=5, margin=2)
    given = {
        **limits,
        **fields_of(limits.get("time_multipliers"), "ac_to_time_limit", "time_limit_to_tle"),
    }
    multiplier = first_of(given, "ac_to_time_limit", "time_multiplier")
    margin = first_of(given, "time_limit_to_tle", "time_safety_margin")
    return replace(
        usual,
        multiplier=number(multiplier, usual.multiplier, 0.001, 1000),
        margin=number(margin, usual.margin, 0.001, 1000),
        resolution=number(given.get("time_resolution"), usual.resolution, 0.001, 3600),
    )


def _time_limit(limits: Fields, domjudge: Fields) -> tuple[YamlValue | None, LimitOrigin]:
    if "time_limit" in limits:
        return limits["time_limit"], LimitOrigin.GIVEN
    borrowed = domjudge.get("timelimit")
    return borrowed, LimitOrigin.BORROWED if borrowed else LimitOrigin.PENDING


def _group_defaults(fields: dict[str, YamlValue]) -> Fields:
    if old := fields.get("on_reject"):
        fields["on_reject"] = replace(old, value=_OLD_ON_REJECT.get(old.name(), old.name()))
    return {key: fields[key] for key in _OLD_GROUP_KEYS if key in fields}


def _title(node: YamlValue | None) -> str:
    if node and isinstance(node.value, dict):
        node = node.value.get("en") or next(iter(node.value.values()), None)
    return node.text().strip() if node and node.value is not None else ""


def _constants(node: YamlValue | None) -> dict[str, str]:
    constants = {}
    for name, value in node.mapping().items() if node else ():
        variants = value.value if isinstance(value.value, dict) else {"value": value}
        if "value" not in variants:
            value.fail(f"the constant {name} needs the key 'value'")
        constants[name] = variants["value"].text()
        constants |= {f"{name}.{variant}": each.text() for variant, each in variants.items()}
    return constants
