"""Loads plugins: the installed packages' once, and each event's on its own."""

from grader.plugins.blame import blamed_on, describe, place_of
from grader.plugins.event import EventPlugin
from grader.plugins.installed import Plugins

__all__ = ["EventPlugin", "Plugins", "blamed_on", "describe", "place_of"]
