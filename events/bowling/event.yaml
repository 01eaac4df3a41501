title: Bowling
division: beginner
number: 10
deadline: 2008-03-03 08:00 PST
points: {open-tenth: 10, bonus-balls: 2}
input: {stdin: true, variable: arrFrames}
compare: last-number
