title: Factors
division: advanced
number: 2
points: 4
input: {file: 'C:\Scripts\Number.txt'}
