title: Sample stored contest
seed: sample seed
user-groups:
  Sample user group A: 4
  Sample user group B: 10
rulings:
  - {contestant: sample-late, event: double, points: 2, reason: The mail server was down}
