title: Sample round
start: 2027-01-01 12:00 UTC
ranking: icpc
registration: open
