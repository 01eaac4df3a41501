"""Problem packages in the Kattis format: `legacy`, `2023-07-draft` and `2025-09`."""
