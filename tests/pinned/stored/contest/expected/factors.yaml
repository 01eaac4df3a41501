cases:
  - {name: even, input: 6}
  - {name: odd, input: 15}
  - {name: square, input: 49}
  - {name: secret, input: 221, hidden: true}
