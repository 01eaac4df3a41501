"""Scores outcomes by a tree of groups, and works out what a failure makes needless to run."""
