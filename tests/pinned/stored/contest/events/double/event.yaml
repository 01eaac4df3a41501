title: Double
division: beginner
number: 1
deadline: 2008-03-03 08:00 PST
points: {small: 3, large: 2}
compare: last-number
limits: {time: 5, memory: 256, output: 8, disk: 64, processes: 32}
