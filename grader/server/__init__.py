"""`grade serve`: a live contest, in a browser and over an API."""
