"""Loads plugins: the installed packages' once, and each event's on its own."""

from grader.core.loading.blame import blamed_on, describe, place_of
from grader.core.loading.event import EventPlugin
from grader.core.loading.installed import Plugins
from grader.core.loading.registry import Registry

__all__ = ["EventPlugin", "Plugins", "Registry", "blamed_on", "describe", "place_of"]
