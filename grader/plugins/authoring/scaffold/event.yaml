title: TITLE
points: 5
compare: last-number  # or lines, tokens, exact
# division: beginner
# number: 1
# deadline: 2030-01-31 08:00 PST
# limits: {time: 2, memory: 256}
