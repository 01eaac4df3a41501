"""What the jury decides with a button: each is an edit of one file, previewed and then made."""
