# alice.txt is the first three paragraphs of Lewis Carroll's Alice's Adventures in Wonderland
# (1865, public domain), joined into one line of ASCII. The verse is from its second chapter.
cases:
  - name: my-sentence
    group: one-line
    input: This is my sentence.
    expect: sihT si ym .ecnetnes
  - name: alice
    group: one-line
    input-file: alice.txt
    expect-file: alice-twisted.txt
  - name: one-word
    group: one-line
    hidden: true
    input: Wonderland
    expect: dnalrednoW
  - name: digits-and-symbols
    group: one-line
    hidden: true
    input: |
      0 hats at 10/6 cost $0.00 (100% "off") -- it's a*b [sic] 5s% C:\Tea 0
    expect: |
      0 stah ta 6/01 tsoc 00.0$ %001( )"ffo" -- s'ti b*a ]cis[ %s5 aeT\:C 0
  - name: verse
    group: many-lines
    input: |
      How doth the little crocodile
      Improve his shining tail,
    expect: |
      woH htod eht elttil elidocorc
      evorpmI sih gninihs ,liat
  - name: tabs-and-gaps
    group: many-lines
    input: "  Oh\tdear!   Oh dear!\n\nI shall \t be\nlate!"
    expect: "  hO\t!raed   hO !raed\n\nI llahs \t eb\n!etal"
  - name: blank-margins
    group: many-lines
    hidden: true
    input: "\n\n\tDrink me \n \n0\nEat me\n\n"
    expect: knirD em 0 taE em
generate:
  - {group: one-line, count: 1}
  - {group: many-lines, count: 1}
