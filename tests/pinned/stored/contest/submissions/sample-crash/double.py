raise ValueError("sample crash")
