version: "2"
linters:
  default: standard
  enable: [bodyclose, errorlint, misspell, unconvert, usestdlibvars, wastedassign]
  settings:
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
