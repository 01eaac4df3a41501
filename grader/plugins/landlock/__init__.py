"""The sandbox `landlock`."""
