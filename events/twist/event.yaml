title: You're Twisting My Words
division: advanced
number: 9
deadline: 2008-03-03 08:00 PST
points: {one-line: 5, many-lines: 1}
input: {file: 'C:\Scripts\Alice.txt'}
compare: tokens
