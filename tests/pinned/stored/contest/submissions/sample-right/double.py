print("Twice that is", int(input()) * 2)
