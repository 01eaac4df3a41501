"""The languages whose programs are built once, and then run for each case."""
