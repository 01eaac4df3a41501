"""PowerShell, run as it would be on Windows."""

BUILDS_ON = ("languages",)
