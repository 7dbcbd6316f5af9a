version: "2"
linters:
  default: standard
  enable: [bodyclose, depguard, errorlint, lll, misspell, unconvert, usestdlibvars, wastedassign]
  settings:
    depguard:
      rules:
        json:
          deny:
            - {pkg: encoding/json, desc: use github.com/go-json-experiment/json}
        summary:
          files: ["**/internal/summary/**"]
          deny:
            - {pkg: example.com/recount/internal/check, desc: the three jobs never import each other}
            - {pkg: example.com/recount/internal/contrib, desc: the three jobs never import each other}
        check:
          files: ["**/internal/check/**"]
          deny:
            - {pkg: example.com/recount/internal/summary, desc: the three jobs never import each other}
            - {pkg: example.com/recount/internal/contrib, desc: the three jobs never import each other}
        contrib:
          files: ["**/internal/contrib/**"]
          deny:
            - {pkg: example.com/recount/internal/summary, desc: the three jobs never import each other}
            - {pkg: example.com/recount/internal/check, desc: the three jobs never import each other}
    misspell:
      # Words of other languages, and a typo that a test has somebody fix.
      ignore-rules: [autor, profesor, lenght]
    errcheck:
      # Reports are written to buffers or to the standard streams, whose
      # failures cli notices once.
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
  exclusions:
    presets: [std-error-handling]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
formatters:
  enable: [gofmt]
