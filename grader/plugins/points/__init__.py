"""`ranking: points`."""
