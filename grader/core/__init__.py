"""Reads a contest, judges it, and decides what each reader may see. It imports no plugin."""
