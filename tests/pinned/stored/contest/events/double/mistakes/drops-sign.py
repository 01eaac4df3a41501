# the sign is dropped
print(2 * abs(int(input())))
