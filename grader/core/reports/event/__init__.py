"""What `grade show` and `grade verify` print about an event."""
