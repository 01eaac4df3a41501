"""Finds the code that was pasted into a mail, among all the words around it."""
