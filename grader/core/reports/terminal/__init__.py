"""Lays text, tables and findings out for a terminal."""
