"""The sandbox `bubblewrap`."""
