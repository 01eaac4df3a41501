"""`--format site`: a static scoreboard that works from disk, and is safe to publish."""
