"""Outcomes and builds kept under `.grade/`, by a digest of all that could change them."""

from grader.scheduling.cache.records import Cache

__all__ = ["Cache"]
