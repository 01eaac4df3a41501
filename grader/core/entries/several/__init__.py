"""Reads a program of several files, from a folder or a zip. Nothing is unpacked to disk."""
