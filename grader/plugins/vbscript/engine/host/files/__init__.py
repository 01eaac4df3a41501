"""`Scripting.FileSystemObject`, on folders that stand for the drives of Windows."""
