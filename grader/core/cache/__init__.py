"""Outcomes and builds kept under `.grade/`, by a digest of all that could change them."""

from grader.core.cache.records import Cache

__all__ = ["Cache"]
