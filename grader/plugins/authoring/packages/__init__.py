"""Verifies a problem package: its inputs, its output validator and its jury's solutions."""
