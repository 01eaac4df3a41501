import pytest

from tests.kit import matrix, require_language
from tests.languages.conftest import EXTENSIONS

# PowerShell takes longer to start than all the other languages together.
powershell_apart = pytest.mark.parametrize(
    "failures", matrix(["others", "powershell"], quick=["others"]), indirect=True
)


@pytest.fixture
def failures(request, contest, sandbox):
    """Grades each language's sources on the event `task`, and gives those that fail, with why.

    It runs in both sandboxes. Under `powershell_apart`, it takes that language or all the others.
    """
    lot = getattr(request, "param", None)

    def failures(sources):
        require_language("c")  # its compiler builds the library for Windows paths
        named = {}
        for language, own in sources.items():
            if lot and (language == "powershell") != (lot == "powershell"):
                continue
            require_language(language)
            for source in [own] if isinstance(own, str) else own:
                name = f"{language}-{len(named)}"
                named[name] = source
                contest.entry(name, f"task.{EXTENSIONS[language]}", source.encode())
        results = contest.results("--sandbox", sandbox)
        assert results.keys() == named.keys()
        return {
            named[name]: (case["verdict"], case["message"])
            for name, result in results.items()
            for case in reversed(result["cases"])
            if case["verdict"] != "accepted"
        }

    return failures
