"""Finds entries that are alike in their tokens, and shows what they share."""

from grader.plugins.audit.similarity.marking import Passage, marked
from grader.plugins.audit.similarity.pairs import Similar, similar_entries
from grader.plugins.audit.similarity.shapes import shape

__all__ = ["Passage", "Similar", "marked", "shape", "similar_entries"]
