def factors(output):
    return [int(word) for word in output.split() if word.isdecimal()]
