"""Adds up the points of each event's best entry."""

from grader.rankings import Ranking


class Points(Ranking):
    rules = "Each contestant's best entry in an event counts. Equal points share a rank."
