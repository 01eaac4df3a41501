cases:
  - name: the-107-game
    group: open-tenth
    input: 2,5,7,/,8,1,X,9,/,5,3,7,0,4,5,X,2,0
    expect: 107
  - name: no-strikes-or-spares
    group: open-tenth
    input: 1,2,3,4,5,4,0,9,9,0,8,1,2,6,7,1,0,0,3,5
    expect: 70
  - name: strikes-in-a-row
    group: open-tenth
    input: X,X,X,4,/,0,/,3,6,X,X,X,7,2
    expect: 191
  - name: gutter-game
    group: open-tenth
    hidden: true
    input: 0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0
    expect: 0
  - name: spares-and-strikes-in-turn
    group: open-tenth
    hidden: true
    input: 1,/,X,9,/,X,0,/,X,0,0,X,5,/,1,8
    expect: 150
  - name: spare-in-the-tenth
    group: bonus-balls
    input: 0,/,2,3,X,6,/,0,0,0,0,0,0,0,0,0,0,7,/,5
    expect: 62
  - name: two-strikes-in-the-tenth
    group: bonus-balls
    input: 9,0,9,0,9,0,9,0,9,0,9,0,9,0,9,0,9,0,X,X,4
    expect: 105
  - name: strike-in-the-tenth
    group: bonus-balls
    input: 0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,X,X,3,6
    expect: 42
  - name: perfect-game
    group: bonus-balls
    hidden: true
    input: X,X,X,X,X,X,X,X,X,X,X,X
    expect: 300
  - name: spare-then-strike
    group: bonus-balls
    hidden: true
    input: 5,/,5,/,5,/,5,/,5,/,5,/,5,/,5,/,5,/,5,/,X
    expect: 155
  - name: strike-then-gutter-spare
    group: bonus-balls
    hidden: true
    input: 1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,8,/,X,0,/
    expect: 56
  - name: wasted-bonus-balls
    group: bonus-balls
    hidden: true
    input: 4,4,4,4,4,4,4,4,4,4,4,4,4,4,4,4,4,4,X,0,0
    expect: 82
# Few, because a case costs half a second in PowerShell. They stop a table of known answers.
generate:
  - {group: open-tenth, count: 2}
  - {group: bonus-balls, count: 2}
