cases:
  - {name: two, group: small, input: 2, expect: 4}
  - {name: minus-300, group: small, input: -300, expect: -600}
  - {name: from-file, group: small, input-file: data/open.in, expect-file: data/open.out}
  - {name: secret, group: small, input: -777, expect: -1554, hidden: true}
  - {name: secret-file, group: large, input-file: data/secret.in, expect-file: data/secret.out, hidden: true}
generate:
  - {group: small, count: 2}
  - {group: large, count: 1}
