import pytest

from tests.kit import require_language

EXTENSIONS = {
    **{"python": "py", "perl": "pl", "powershell": "ps1", "vbscript": "vbs"},
    **{"javascript": "js", "bash": "sh", "c": "c"},
}


@pytest.fixture
def judge(contest):
    """Grades sources against one case. Gives each source's verdict and message.

    A failure for want of a missing part has "excusable" in place of its verdict.
    """

    def judge(language, sources, case, **settings):
        require_language(language)
        contest.event("task", [{"name": "only", **case}], **settings)
        for number, source in enumerate(sources):
            contest.entry(str(number), f"task.{EXTENSIONS[language]}", source.encode())
        results = contest.results()
        told = {}
        for number, source in enumerate(sources):
            result = results[str(number)]
            verdict = "excusable" if result["plea"] else result["verdict"]
            told[source] = verdict, result["cases"][0]["message"]
        return told

    return judge


@pytest.fixture
def rejected(judge):
    """The same, for the sources that were not accepted."""
    return lambda *args, **settings: {
        source: told for source, told in judge(*args, **settings).items() if told[0] != "accepted"
    }
