"""One small file a format. `formats` registers them."""
