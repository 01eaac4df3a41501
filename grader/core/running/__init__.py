"""Builds a program and runs it in a sandbox. It never looks at whether the output is right."""
