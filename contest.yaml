title: Sample Scripting Games
# Before a real contest, add a secret seed. Without one, anybody can work out the generated cases.
# seed: any text
user-groups:
  Sample user group A: 5
  Sample user group B: 20
