"""The judging service: an event's cases, a program's outcomes on them, and its score."""
