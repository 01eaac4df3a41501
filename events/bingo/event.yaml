title: Bingo
division: advanced
points: {cards: 3, draws: 2, play: 5}
