"""Plans jobs, runs them, and turns the runs into results and standings."""
