"""Reads a contest's folder into the values of `grader.model`."""
