"""`--format table`, and the styles of tabulate."""
