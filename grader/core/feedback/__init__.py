"""What people are told beyond a verdict: hints and smallest inputs, less all hidden data."""
