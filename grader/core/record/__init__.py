"""`record.db`: the outcomes of a contest's entries, and the log of the jury's acts."""
