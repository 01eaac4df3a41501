"""The routes. Each blueprint names the guard that all of its routes stand behind."""
