"""`grade serve`: a live contest, in a browser and over an API."""

BUILDS_ON = ("audit", "authoring", "site")
