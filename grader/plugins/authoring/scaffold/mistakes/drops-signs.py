# negative numbers are added as if they were positive.
print(sum(abs(int(word)) for word in input().split()))
