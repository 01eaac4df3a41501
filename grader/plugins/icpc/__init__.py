"""`ranking: icpc`."""
