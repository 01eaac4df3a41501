"""One small plugin a language: how to find it, prepare a source for it, and read its errors."""
