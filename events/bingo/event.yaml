title: Bingo
division: advanced
points: {cards: 3, draws: 2, play: 5}
limits: {time: 5}  # PowerShell needs seconds to format hundreds of cards as tables
