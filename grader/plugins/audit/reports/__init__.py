"""What the jury's commands print."""
