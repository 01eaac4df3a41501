"""Draws an event's generated inputs in a new interpreter, where sets have another order."""

import json
import os
import subprocess
import sys
from pathlib import Path

from grader.core.contest.reading import read_contest
from grader.core.judging.generating import draw
from grader.core.loading import EventPlugin, Plugins
from grader.model import Spool


def drawn_elsewhere(root: Path, event: str, hash_seed: int) -> list[str] | None:
    """The digests of the inputs, or None if they could not be drawn."""
    argv = [sys.executable, "-P", "-m", __name__, str(root), event]
    environment = {**os.environ, "PYTHONHASHSEED": str(hash_seed)}
    done = subprocess.run(argv, env=environment, capture_output=True, stdin=subprocess.DEVNULL)
    # The last line, since a plugin may print.
    return None if done.returncode else list(json.loads(done.stdout.splitlines()[-1]))


if __name__ == "__main__":
    name = sys.argv[2]
    contest = read_contest(Path(sys.argv[1]), Plugins(), [name], entries=False)
    event = contest.events[name]
    cases = draw(event, EventPlugin.of(event), contest.seed, Spool())
    print("\n" + json.dumps([case.input_digest for case in cases]))
