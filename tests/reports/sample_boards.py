"""Contests whose boards are hard to fit on a screen."""

from datetime import timedelta
from random import Random
from string import ascii_uppercase

from tests.ranking.rounds import START, send
from tests.reports.games import ECHO

LONG_NAME = "Sample team with an extraordinarily long name"
PROFILES = {
    2: {"name": LONG_NAME, "affiliation": "Sample Institute of Very Long Affiliations and Names"},
    4: {"status": "unranked"},
}
# A ranking with more totals than the built-in ones have, and wider.
MANY_TOTALS = """
from grader import hookimpl
from grader.rankings import Ranking, Score

class Many(Ranking):
    columns = ("points", "thoroughness", "bytes")

    def score(self, history):
        return Score(history.points, text=f"{history.points * 1234} bytes")

    def totals(self, scores, contest):
        points = sum(each.points for each in scores)
        return {"points": points, "thoroughness": len(scores), "bytes": points * 1234}

@hookimpl
def grader_rankings():
    return {"many": Many()}
"""


def build_round(contest, ranking, events, *, labelled=True, teams=20, **settings):
    """Five hours, in which the teams try more of the events the lower their number is."""
    labels = ascii_uppercase[:events]
    names = [f"event-{label.lower()}-with-a-long-name" for label in labels]
    for name in names:
        contest.event(name, [{"name": "a", "input": "a", "expect": "a"}])
    if labelled:
        settings["events"] = [
            {"name": n, "label": each} for n, each in zip(names, labels, strict=True)
        ]
    ruling = {"contestant": "team-3", "event": names[0], "points": 0, "reason": "A sample reason"}
    times = {"start": START, "end": START + timedelta(hours=5)}
    contest.write("contest.yaml", {"ranking": ranking, "rulings": [ruling], **times, **settings})
    random = Random(0)
    for number in range(1, teams + 1):
        profile = {"name": f"Sample team {number}", "affiliation": "Sample University"}
        contest.entry(f"team-{number}", "contestant.yaml", profile | PROFILES.get(number, {}))
        for name in names:
            if random.random() * teams >= number - 1:
                _try_event(contest, f"team-{number}", name, random)


def _try_event(contest, team, event, random):
    sources = random.choice([[ECHO], [ECHO], ["print()", ECHO], ["print()"]])
    for minute, source in enumerate(sources, random.randrange(5, 290)):
        send(contest, team, minute, source, event)
