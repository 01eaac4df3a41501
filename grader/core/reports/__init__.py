"""Everything that the grader prints or writes for a reader, in a folder for each subject."""
