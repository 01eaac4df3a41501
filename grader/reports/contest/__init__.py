"""The report of a whole contest, with one file for each value of `--format` but the site."""
