"""The languages whose programs run from their source."""
