"""Gets builds and cases done: from the cache, on threads, or on a cluster."""
