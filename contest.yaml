title: Sample Scripting Games
# Before a real contest, add a secret seed. Without one, anybody can work out the generated cases.
# seed: any text
user-groups:
  Sample user group A: 5
  Sample user group B: 20
# rulings:
#   - {contestant: late-entry, event: twist, points: 5, reason: The mail server was down}
