"""One small plugin a ranking: what a contestant's attempts come to, and who is ahead.

The names here are public. They are what the methods of `Ranking` take and return.
"""

from grader.model import Contest, Credit, History, Ranking, Score, Tries

__all__ = ["Contest", "Credit", "History", "Ranking", "Score", "Tries"]
