# Sample entry: crashes on the first strike or spare.
print(sum(int(mark) for mark in input().split(",")))
