"""`ranking: ioi`."""
