name: "Sample: late entry"
country: Brazil
received:
  twist.pl: 2008-03-03T16:01:00Z
  bowling.pl: 2008-03-03T15:59:00Z
