"""The examples of docs/plugins.md, so that the very code which readers copy is tested."""

from tests.kit import ROOT
from tests.release.test_docs import BLOCK


def example(name):
    blocks = BLOCK.findall((ROOT / "docs/plugins.md").read_text())
    (code,) = (text for file, _, text in blocks if file == f"extras/{name}.py")
    assert len(code.splitlines()) <= 40
    return code


def add_pairs(contest):
    """The event `double`, in the format `pairs`."""
    files = {
        "task.toml": 'title = "Double"\npoints = 7',
        "sample.in": "2\n",
        "sample.out": "\ufeff4\r\n",
        "large.in": "4242\n",
        "large.out": "8484\n",
        "solution.py": "print(2 * int(input()))",
    }
    for name, text in files.items():
        contest.write(f"events/double/{name}", text.encode())
    contest.entry("right", "double.py", "print(2 * int(input()))")
    contest.entry("wrong", "double.py", "print(4)")
