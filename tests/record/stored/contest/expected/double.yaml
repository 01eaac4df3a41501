cases:
- name: two
  input: '2'
  expect: '4'
  args:
  - x
  files:
    a.txt:
      text: a
generate:
- count: 1
