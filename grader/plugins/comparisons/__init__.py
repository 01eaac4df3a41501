"""The built-in values of `compare:`."""
