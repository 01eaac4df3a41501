"""Finds, reads and writes files as people save them. It knows nothing of contests."""
