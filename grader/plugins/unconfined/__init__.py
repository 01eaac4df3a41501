"""The sandbox `none`."""
