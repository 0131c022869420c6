# The page's scripts are joined into one module; each file lists what it takes from the others.
root: true
extends: eslint:recommended
env: { browser: true, es2020: true }
rules:
  eqeqeq: error
  prefer-const: error
  max-len: [error, 100]
  no-unused-vars: [error, { vars: local, argsIgnorePattern: ^_ }]
