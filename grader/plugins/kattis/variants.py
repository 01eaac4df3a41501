"""The languages that only problem packages use."""

import shutil
from collections.abc import Mapping

from grader.formats import version
from grader.languages import Language, Setup
from grader.model import Finding, Level

# No contest can take a name that starts so.
PACKAGE_PYTHON, SCRIPTED = ":python", ":scripted"
_PRODUCT = ".built/"

# A scripted program's main file. All that `build` leaves goes along, since `run` may need any.
BUILD_SCRIPT = f"""\
set -e
chmod -R u+x .
if [ -f build ]; then ./build; fi
if [ ! -f run ]; then echo "its build script leaves no file named run" >&2; exit 1; fi
cp -RL -- * {_PRODUCT}
"""


class Scripted(Language):
    """A folder with its own `build` script, its own `run` script, or both."""

    extensions = (".sh",)
    program = "sh"
    build = ("{program}", "{source}")
    product = _PRODUCT
    run = ("{program}", "-c", 'exec ./run "$@"', "run")  # the shell runs a script with no #! too
    blank = f"echo : > {_PRODUCT}run"

    def finish_build(self, setup: Setup, files: Mapping[str, bytes]) -> Mapping[str, bytes]:
        return {name.removeprefix(_PRODUCT): data for name, data in files.items()}


def variants(languages: Mapping[str, Language]) -> dict[str, Language]:
    found: dict[str, Language] = {SCRIPTED: Scripted()}
    if python := languages.get("python"):
        found[PACKAGE_PYTHON] = _package_python(python)
    return found


def is_chosen(python: Language) -> bool:
    """Whether the contest has said what runs its Python, in which case packages use that too."""
    return not python.adjustments.keys().isdisjoint({"program", "run"})


def package_python_kind(python: Language) -> str:
    """What runs a package's Python here, as people call it."""
    return "PyPy" if "pypy" in _package_python(python).program else "CPython"


def pypy_findings(languages: Mapping[str, Language]) -> list[Finding]:
    """PyPy is no language of its own. It runs packages' Python, and a contest can choose it."""
    if "python" not in languages or is_chosen(languages["python"]):
        return []
    choice = (
        "To run every event's Python on it, put in contest.yaml:",
        "languages: {python: {program: pypy3}}",
    )
    pypy = languages["python"].adjusted({"program": "pypy3"})
    if runtime := pypy.find_runtime():
        found = f"PyPy {version(pypy, runtime)} runs the Python of problem packages only"
        return [Finding(Level.NOTE, found, choice)]
    return [Finding(Level.NOTE, "PyPy is not installed", (pypy.install, *choice))]


def _package_python(python: Language) -> Language:
    """Packages are timed for PyPy, so it runs them, unless the contest has chosen or lacks it."""
    if not is_chosen(python) and shutil.which("pypy3"):
        return python.adjusted({**python.adjustments, "program": "pypy3", "hides_packages": True})
    return python
