"""Whatever an entry holds or prints, reading it gives a result or a clear error, and soon."""

import re
import struct
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.core.checking.prompts import prompt_pattern
from grader.core.languages.windows_paths import Layout
from grader.core.loading import Plugins
from grader.core.running.executables import is_static
from grader.languages import Runtime, Setup
from grader.model import Delivery, Limits, MemoryBlob
from grader.plugins.languages.compiled.class_files import ClassFile, read_class

LANGUAGES = Plugins().languages
MIB = 1 << 20


@contextmanager
def promptly():
    """Each text here once took minutes or hours, so the bound can be generous."""
    start = time.process_time()
    yield
    assert time.process_time() - start < 10


def repeated(piece, size):
    return piece * (size // len(piece))


@pytest.mark.parametrize(
    ("language", "piece"),
    [
        ("csharp", "Unhandled exception. "),
        ("java", 'Exception in thread "" '),
        ("javascript", "(/work/"),
        ("php", "Fatal error: "),
        ("ruby", "/"),
        ("rust", "panicked at '"),
    ],
)
def test_a_long_line_on_stderr(language, piece):
    with promptly():
        assert LANGUAGES[language].summarise_error(repeated(piece, 8 * MIB))


@pytest.mark.parametrize("noise", ["x=1 " * MIB, "x=1\n" * MIB], ids=["one line", "many lines"])
def test_an_error_is_found_on_either_side_of_a_flood(noise):
    error = 'Exception in thread "main" java.lang.Error: lost\n\tat Main.main(entry.java:3)\n'
    for errors in (noise + error, error + noise):
        assert LANGUAGES["java"].summarise_error(errors) == "line 3: java.lang.Error: lost"


@pytest.mark.parametrize("size", [1 << 16, MIB])
def test_a_source_that_is_full_of_prompts(size):
    source = "".join(f'#"1{{}}1{{}}x{number}:"\n' for number in range(50_000))
    with promptly():
        assert prompt_pattern(source, "1" * size, "") is None


def test_a_java_declaration_that_never_ends():
    with promptly():
        assert LANGUAGES["java"].file_name("entry.java", repeated("a ", MIB // 2)) == "entry.java"


def test_a_csharp_declaration_that_never_ends():
    with promptly():
        assert not re.search(LANGUAGES["csharp"].entry_point, repeated("static ", MIB // 2))


@pytest.mark.slow
@pytest.mark.parametrize(
    "rest",
    [repeated("s(", MIB // 2) + "));", "<" * MIB, "1;" + repeated("require Win32;", MIB // 2)],
    ids=["substitutions", "globs", "modules"],
)
def test_a_perl_source_that_repeats_itself(rest):
    perl, source = LANGUAGES["perl"], f"{repeated('use strict;', MIB // 8)} @a = (1, 2); {rest}"
    setup = Setup(
        runtime=Runtime("perl"),
        script="entry.pl",
        sources=("entry.pl",),
        limits=Limits(),
        heap=256,
        delivery=Delivery(),
        cold=False,
    )
    with promptly():
        assert "@a = (3, 4);" in perl.variable_binder(source, "a")("3,4")
        assert perl.run_command(setup, source).argv == ("perl", "entry.pl")
        assert perl.missing_part(source, "") is None


def test_a_perl_function_with_an_operators_name_hides_nothing():
    bind = LANGUAGES["perl"].variable_binder("sub y { @a = (1, 2) }", "a")
    assert bind("3,4") == "sub y { @a = (3, 4) }"


def small_class_file():
    """The class `A`, with a static `main` and nothing else."""
    texts = (b"A", b"main", b"([Ljava/lang/String;)V")
    constants = b"".join(struct.pack(">BH", 1, len(text)) + text for text in texts)
    constants += struct.pack(">BH", 7, 1)  # the class that the first of them names
    head = struct.pack(">IHHH", 0xCAFEBABE, 0, 52, 5)
    # Its flags, itself, its parent, no interfaces and no fields; one method; no attributes.
    return head + constants + struct.pack(">5H H4H H", 0, 4, 0, 0, 0, 1, 0x9, 2, 3, 0, 0)


def test_a_small_class_file():
    assert read_class(small_class_file()) == ClassFile("A", "", has_main=True, main_is_static=True)


@given(st.integers(0, len(small_class_file())), st.integers(0, 9), st.binary(max_size=4))
def test_a_damaged_class_file(place, removed, added):
    data = small_class_file()
    with suppress(ValueError):
        read_class(data[:place] + added + data[place + removed :])


def test_an_executable_whose_table_lies_beyond_any_file():
    data = bytearray(Path("/bin/true").read_bytes())
    data[32:40] = b"\xff" * 8
    assert not is_static(MemoryBlob(bytes(data)))


NAMES = st.lists(st.sampled_from(["a", "A", "ß", "Temp", "\udc80"]), min_size=1, max_size=4)


@given(st.lists(NAMES, max_size=4), st.text("cC:\\/.aA", max_size=12))
def test_each_link_for_a_windows_path_leads_to_something(paths, text):
    layout = Layout(["\\".join(["C:", *parts]) for parts in paths], (), text)
    layout.link_spellings()
    assert set(layout.links.values()) <= {*layout.places.values(), *layout.folders}
    assert ".." not in re.split(r"[\\/]", layout.name_of(text))
