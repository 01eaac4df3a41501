"""Tools for an event's author: verifying it, mutating its reference, and packing it."""
