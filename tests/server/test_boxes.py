"""On a server, no entry follows another in a box."""

import pytest

from tests.kit import wait_until

LOGS_OUTPUTS = """
    from grader import hookimpl

    @hookimpl
    def grader_judge(output):
        with open(%r, "a") as log:
            log.write(output)
        return True
    """


@pytest.mark.parametrize("is_served", [True, False])
def test_only_a_server_opens_one_for_each_entry(doubling, serve, tmp_path, is_served):
    log = tmp_path / "folders"
    doubling.event("task", [{"name": "only", "input": ""}], plugin=LOGS_OUTPUTS % str(log))
    for number in range(8):
        doubling.entry(f"c{number}", "task.py", f"import os; print(os.getcwd())  # {number}")
    if is_served:
        serve("--jobs", "1")
    else:
        doubling.verdicts("--jobs", 1)
    wait_until(lambda: log.exists() and len(log.read_text().split()) == 8)
    assert len(set(log.read_text().split())) in ([8] if is_served else [1, 2])
