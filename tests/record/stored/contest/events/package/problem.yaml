name: Double
limits:
  time_limit: 1
validation: custom
