"""Reads a script: from its text to tokens, and from those to a tree."""
