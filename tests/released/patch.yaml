changes:
- node: db0c60d17465
  swap:
  - 'yes'
  - 'no'
version: 1
