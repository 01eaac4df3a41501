"""Polygon's packages, with testlib's programs. It uses only the public names of `grader`."""
