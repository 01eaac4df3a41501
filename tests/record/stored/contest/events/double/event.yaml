title: Double
tolerance: 1e-6
limits:
  time: 3
