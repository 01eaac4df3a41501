cases:
- name: two
  input: '2'
  expect: '4'
- name: secret
  input: '4242'
  expect: '8484'
  hidden: true
generate:
- count: 3
