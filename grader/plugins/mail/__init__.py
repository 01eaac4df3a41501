"""Turns mail into `submissions/`: files → raw mail → letters → a plan → files."""
