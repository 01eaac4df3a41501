"""The `grade` command: its subcommands, and the options, input and output that they share."""
