"""Turns results into standings and boards."""
