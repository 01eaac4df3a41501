"""Runs a program under limits. It knows nothing of events or verdicts."""
