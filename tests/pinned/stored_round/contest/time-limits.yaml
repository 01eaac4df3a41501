# CPU seconds for a case, in the events that give no limit of their own. You may edit the numbers.
# `grade verify --derive-limits` works them out again, and rewrites this file.
triple: 1
