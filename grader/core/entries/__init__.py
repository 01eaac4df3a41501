"""Reads and writes the folder `submissions/`."""
