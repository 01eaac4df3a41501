"""Runs a translated script: its names, its classes, its loops and its errors."""
