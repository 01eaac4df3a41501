"""The languages that need nothing but their own runtime."""
