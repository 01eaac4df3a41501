"""What Windows gives a script: `WScript`, the console, files, and the usual COM objects."""
