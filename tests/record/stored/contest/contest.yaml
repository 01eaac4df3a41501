title: A sample round
languages:
  python:
    time-factor: 2
rulings:
- contestant: sample-two
  attempt: package.py
  verdict: rejected
  reason: A sample ruling
