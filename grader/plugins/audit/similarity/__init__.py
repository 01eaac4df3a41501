"""Finds entries that are alike in their tokens, and shows what they share."""

from grader.plugins.audit.similarity.marking import marked
from grader.plugins.audit.similarity.pairs import Similar, similar_entries
from grader.plugins.audit.similarity.shapes import shape

__all__ = ["Similar", "marked", "shape", "similar_entries"]
