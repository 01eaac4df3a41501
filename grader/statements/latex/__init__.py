"""Converts LaTeX: macros are expanded, the rest is parsed, and Markdown is written."""
