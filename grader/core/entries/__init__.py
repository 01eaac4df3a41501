"""Where entries come from: the folder `submissions/`, and mail."""
