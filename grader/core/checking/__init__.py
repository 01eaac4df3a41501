"""Decides whether a program did a case right: by a comparison, a plugin's judge or a dialogue."""
