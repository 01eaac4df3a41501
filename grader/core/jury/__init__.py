"""The acts that change a kept verdict: an edit, a ruling and a rejudge."""
