"""The server's routes and pages."""
