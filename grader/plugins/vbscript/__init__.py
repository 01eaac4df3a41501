"""VBScript, on an engine of our own."""

BUILDS_ON = ("languages",)
