version: "2"
linters:
  enable: [copyloopvar, errorlint, gocritic, intrange, misspell, revive, unconvert, unparam, usestdlibvars]
  settings:
    revive:
      rules:
        - name: exported
        - name: var-naming
        - name: indent-error-flow
        - name: superfluous-else
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
