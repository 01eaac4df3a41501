cases:
  - name: three-numbers
    input: 1 2 3
    expect: 6
  - name: one-negative
    input: 10 -4
    expect: 6
  - name: all-negative
    input: -1 -2
    expect: -3
  - name: extremes
    hidden: true  # contestants see only its verdict
    input: 100  -100 100
    expect: 100
generate:  # hidden cases from plugin.py, answered by reference.py
  - count: 10
