"""The reports that other programs read: JSON, CSV, JUnit and Gradescope's."""
