"""Tools for an event's author: verifying it, and mutating its reference."""
