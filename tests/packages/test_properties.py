"""What holds for any package: it reads back as written, or it is refused by name."""

import json
import shutil
from contextlib import suppress
from itertools import pairwise

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.errors import GradeError
from grader.plugins.kattis.flags import TokenFlags
from grader.plugins.kattis.globs import Glob
from tests.packages.kit import CURRENT, RIGHT, Package, read

_NAMES = st.sampled_from(["1", "2", "10", "a", "a-1", "a.b", "a_b", "B", "a0"])
_CASES = st.tuples(st.binary(max_size=6), st.binary(max_size=6)).map(
    lambda pair: tuple(data + b"\n" for data in pair)
)
_FLAGS = st.sampled_from([None, "", "case_sensitive", "float_tolerance 1e-6"])
# A folder is its validator's flags with its children, and a case is its input with its answer.
_FOLDERS = st.recursive(
    st.tuples(_FLAGS, st.dictionaries(_NAMES, _CASES, min_size=1, max_size=3)),
    lambda folders: st.tuples(
        _FLAGS, st.dictionaries(_NAMES, _CASES | folders, min_size=1, max_size=3)
    ),
    max_leaves=4,
)
_LIMITS = st.fixed_dictionaries(
    {"time_limit": st.floats(0.001, 3600), "memory": st.integers(1, 65_536)}
)


def written(package, path, folder, inherited=""):
    """Write a folder, and yield each case in the order and with the settings that it should get."""
    flags, children = folder
    if flags is None:
        flags = inherited
    else:
        package.write(f"data/{path}/testdata.yaml", {"output_validator_flags": flags})
    for name, child in sorted(children.items()):
        if isinstance(child[1], dict):
            yield from written(package, f"{path}/{name}", child, flags)
        else:
            package.case(f"{path}/{name}", *child)
            yield f"{path}/{name}", *child, path, path.startswith("secret"), tuple(flags.split())


@pytest.mark.slow
@settings(max_examples=60)
@given(sample=_FOLDERS, secret=_FOLDERS, limits=_LIMITS, version=st.sampled_from([{}, CURRENT]))
def test_a_package_reads_back_as_it_was_written_and_is_left_alone(
    tmp_path_factory, sample, secret, limits, version
):
    package = Package(tmp_path_factory.mktemp("written"), limits=limits, **version)
    wanted = [*written(package, "sample", sample), *written(package, "secret", secret)]
    before = package.snapshot()
    event = read(package)
    assert wanted == [
        (c.name, c.data.read(), c.answer.read(), c.group, c.hidden, c.validator_args)
        for c in event.cases
    ]
    assert event.rules.limits.time == limits["time_limit"]
    assert (event.rules.limits.memory, event.worth) == (limits["memory"], 1)
    assert package.snapshot() == before
    shutil.rmtree(package.folder)


@settings(max_examples=30)
@given(points=st.lists(st.integers(1, 25), min_size=2, max_size=4), is_newer=st.booleans())
def test_subtasks_are_worth_what_was_written(tmp_path_factory, points, is_newer):
    version = CURRENT if is_newer else {}
    package = Package(tmp_path_factory.mktemp("scored"), type="scoring", **version)
    package.cases("sample", 0)
    whole = {"max_score": sum(points)} if is_newer else {"on_reject": "continue"}
    package.write("data/secret/testdata.yaml", whole)
    package.write("data/testdata.yaml", {} if is_newer else {"grader_flags": "ignore_sample"})
    wanted = {f"secret/g{number}": worth for number, worth in enumerate(points)}
    for group, worth in wanted.items():
        package.cases(group, 1, 2)
        older = {"accept_score": worth, "grader_flags": "min"}
        package.write(f"data/{group}/testdata.yaml", {"max_score": worth} if is_newer else older)
    assert read(package).points == {"sample": 0, **wanted}


def test_a_group_may_require_any_that_is_judged_before_it(tmp_path):
    package, groups = Package(tmp_path, type="scoring", **CURRENT), ["a/x", "a-1", "a0"]
    for group in groups:
        package.cases(f"secret/{group}", 1)
        package.write(f"data/secret/{group}/test_group.yaml", {})
    for earlier, later in pairwise(groups):
        package.write(f"data/secret/{later}/test_group.yaml", {"require_pass": f"secret/{earlier}"})
    assert [case.group for case in read(package).cases] == [f"secret/{each}" for each in groups]


_SOUND = {
    "problem.yaml": {
        "name": {"en": "Double"},
        "type": "scoring",
        "validator_flags": "float_tolerance 1e-6",
        "limits": {"time_limit": 1.5, "memory": 512},
    },
    "data/secret/testdata.yaml": {"on_reject": "continue", "range": "0 100", "accept_score": 5},
}
_DAMAGE = st.binary(max_size=3) | st.sampled_from([b": ", b"\n  ", b"- ", b"[", b"&a ", b"9e99"])


def test_a_damaged_file_gives_an_event_or_an_error_that_names_it(tmp_path):
    package = Package(tmp_path / "double")
    package.cases("secret", 1)

    @given(st.sampled_from(list(_SOUND)), st.integers(0, 110), st.integers(0, 9), _DAMAGE)
    def check(file, start, lost, damage):
        for other, document in _SOUND.items():
            package.write(other, document)
        data = yaml.safe_dump(_SOUND[file]).encode()
        package.write(file, data[:start] + damage + data[start + lost :])
        try:
            assert [case.name for case in read(package).cases] == ["secret/1"]
        except GradeError as error:
            assert file in str(error)

    check()


_KEYS = st.sampled_from(
    """type limits validation validator_flags name languages constants grading time_limit value
    problem_format_version on_reject range accept_score grader_flags max_score score_aggregation
    require_pass scoring args output_validator_args input_validator_flags accepted permitted
    required score use_for_time_limit language entrypoint secret time_multipliers""".split()  # noqa: SIM905
)
_SCALARS = st.sampled_from(
    [None, "", 0, -1, 2.5, "inf", "nan", "scoring", "2025-09", "0 100", "min", "AC", "{a", "sample"]
)
_VALUES = st.recursive(
    _SCALARS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(_KEYS, inner, max_size=3),
    max_leaves=5,
)
_FILES = (
    "problem.yaml",
    "data/secret/test_group.yaml",
    "data/secret/1.yaml",
    "submissions/submissions.yaml",
)


def test_any_settings_give_an_event_or_a_clear_error(tmp_path):
    package = Package(tmp_path / "double")
    package.cases("secret", 1)
    package.solution("accepted/right.py", RIGHT)

    @settings(max_examples=500)
    @given(st.sampled_from(_FILES), st.dictionaries(_KEYS, _VALUES, max_size=2), st.booleans())
    def check(file, document, scoring):
        for other in _FILES:
            package.write(other, "")
        package.settings(type="scoring" if scoring else None)
        package.write(file, json.dumps(document))
        try:
            event = read(package)
        except GradeError as error:
            assert "double" in str(error)
        else:
            assert [case.name for case in event.cases] == ["secret/1"]

    check()


@given(st.text("{},*/ab?", max_size=12), st.text("ab/", max_size=5))
def test_any_pattern_is_refused_or_covers_all_that_lies_in_what_it_matches(pattern, path):
    try:
        glob = Glob(pattern)
    except ValueError as error:
        assert repr(pattern) in str(error)
    else:
        assert not glob.matches(path) or (glob.covers(path) and glob.covers(f"{path}/b"))


@given(st.lists(st.sampled_from(["float_tolerance", "case_sensitive", "0", "-1", "nan", "1e999"])))
def test_any_flags_are_refused_or_give_a_real_tolerance(flags):
    with suppress(ValueError):
        assert TokenFlags.parse(flags).absolute in (None, 0)
