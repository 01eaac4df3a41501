"""One mail as its standards describe it: parts, charsets, sender, time and subject."""
