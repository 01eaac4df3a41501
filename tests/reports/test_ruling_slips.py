"""Rulings whose points look like a slip of the keyboard."""

from tests.reports.games import ECHO, add_events

RULING = """\
  - contestant: sample-{}
    event: echo
    points: {}
    reason: A sample
"""
IS_DOUBTED = {500: True, 5.5: True, -6: True, 5: False, -5: False}


def test_points_beyond_an_events_worth_get_a_notice_and_count(contest):
    add_events(contest)
    rulings = "rulings:\n"
    for number, points in enumerate(IS_DOUBTED):
        contest.entry(f"sample-{number}", "echo.py", ECHO)
        rulings += RULING.format(number, points)
    contest.write("contest.yaml", rulings)
    notices = contest.grade("events/echo", "--format", "csv").stderr
    counted = {each["contestant"]: each["points"] for each in contest.report()["standings"]}
    for number, (points, is_doubted) in enumerate(IS_DOUBTED.items()):
        who, line = f"sample-{number}", 4 + 4 * number
        notice = f"contest.yaml, line {line}: the ruling gives {who} {points} points for echo"
        assert (f"{notice}, which is worth 5" in notices) == is_doubted
        assert counted[who] == points
