"""What a jury should look at before it publishes. Nothing here changes a verdict."""

BUILDS_ON = ("site",)
