title: Sample Scripting Games
# Its judge holds no secret, so the pack may have it, and contestants can check bingo at home.
publish-judges: [bingo]
user-groups:
  Sample user group A: 5
  Sample user group B: 20
# rulings:
#   - {contestant: late-entry, event: twist, points: 5, reason: The mail server was down}
