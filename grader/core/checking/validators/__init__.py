"""The checkers of problem packages: the default validator, and a package's own programs."""
