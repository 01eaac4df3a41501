"""The grader's own layout for an event: `event.yaml` with its fixtures, and the pack."""
