"""What a language is, and how a contest adjusts one. The languages themselves are plugins."""
