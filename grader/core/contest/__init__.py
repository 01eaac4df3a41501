"""Reads a contest's folder, and each kind of event in it, into the values of `grader.model`."""
