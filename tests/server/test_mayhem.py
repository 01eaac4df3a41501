"""A seeded round through kills, a lost cache, other shells and half-written files."""

import http.client
import random
import signal
import threading
import time
from contextlib import suppress

import pytest

from grader.model import signature_of
from tests.kit import wait_until
from tests.record.kit import BY_CHANCE, forget_cache, log
from tests.server.kit import at


class Mayhem:
    """A round whose entries pass at random. `told` has every verdict that anybody heard."""

    def __init__(self, serve, contest, seed):
        self._serve, self._contest, self._rng = serve, contest, random.Random(seed)
        self.server = serve("--rate", 1000, start=at(minutes=-5), ranking="icpc")
        self.teams = [self.server.invite(f"team-{number}") for number in range(4)]
        self.told, self._sent = {}, {}
        self._finish_copy = None

    def strike(self):
        """Everyone sends and asks, until the server is killed at some moment."""
        threads = [
            threading.Thread(target=self._play, args=[team, self._rng.getrandbits(64)])
            for team in self.teams
        ]
        for thread in threads:
            thread.start()
        for _ in range(2):
            time.sleep(self._rng.uniform(0.1, 1))
            self._meddle()
        self.server.stop(signal.SIGKILL)
        for thread in threads:
            thread.join()
        forget_cache(self._contest)
        shell = f'ulimit -f {self._rng.randrange(1 << 30, 1 << 31)}; PATH=$PATH:/none; exec "$@"'
        options = ["--rate", 1000, *self._rng.choice([[], ["--cold"]])]
        self.server = self._serve(*options, wrapper=["sh", "-c", shell, "sh"])
        for team in self.teams:
            team.server = self.server

    def settle(self):
        if self._finish_copy:
            self._finish_copy()
        for identity, team in self._sent.items():
            self._hear(team.verdict(identity))

    def _play(self, team, seed):
        rng = random.Random(seed)
        with suppress(OSError, http.client.HTTPException, ValueError):
            for _ in range(40):
                sent = team.send(f"{BY_CHANCE}  # {rng.randrange(200)}").json["id"]
                self._sent[sent] = team
                time.sleep(rng.uniform(0, 0.3))
                for identity in [each for each, by in list(self._sent.items()) if by is team][-4:]:
                    self._hear(team.get(f"/api/attempts/{identity}").json)

    def _hear(self, answer):
        if answer["verdict"]:
            self.told.setdefault(answer["id"], set()).add(answer["verdict"])

    def _meddle(self):
        if self._finish_copy:
            self._finish_copy()
            self._finish_copy = None
            return
        entries = sorted(self._contest.root.glob("submissions/*/*.py"))
        files = ["contest.yaml", "expected/double.yaml", "events/double/event.yaml", *entries[:1]]
        path = self._contest.root / self._rng.choice(files)
        whole = path.read_bytes()
        path.write_bytes(whole[: self._rng.randrange(len(whole))])
        self._finish_copy = lambda: path.write_bytes(whole)


@pytest.mark.parametrize(("seed", "kills"), [(1, 3), pytest.param(2, 12, marks=pytest.mark.slow)])
def test_every_verdict_that_was_told_is_in_the_final_standings(serve, doubling, seed, kills):
    mayhem = Mayhem(serve, doubling, seed)
    for _ in range(kills):
        mayhem.strike()
    mayhem.settle()
    forget_cache(doubling)
    report = doubling.report(kept=True)
    final = {signature_of(each["file"]): {each["verdict"]} for each in report["results"]}
    assert {each: told for each, told in mayhem.told.items() if told != final.get(each)} == {}
    assert len(mayhem.told) > 4 * kills
    assert set().union(*mayhem.told.values()) == {"accepted", "wrong-answer"}
    wait_until(lambda: mayhem.teams[0].standings() == report["standings"])
    assert [each for each in log(doubling)["log"] if each["changes"]] == []
