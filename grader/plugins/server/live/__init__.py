"""The running contest: its queue, its verdicts, and the edits to it. None of this knows of HTTP."""
