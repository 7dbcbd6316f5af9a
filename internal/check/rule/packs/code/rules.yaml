checks:
  - id: function_complexity
    handler: deterministic
    asset_type: symbol
    severity: IMPORTANT
    field: complexity
    implementation: |
      Flag a function or method whose cyclomatic complexity is over the limit,
      when it is new or has grown more complex. Tests are exempt.
    finding: "{name} has complexity {complexity}, over the limit of {limit}; split it"
    params: {limit: 15}
    examples:
      - {name: "app.py::route", after: {kind: function, complexity: 16}, findings: 1}
      - {name: "app.py::route", after: {kind: function, complexity: 15}, findings: 0}
      - {name: "app.py::Router", after: {kind: class, complexity: 40}, findings: 0}
      - {name: "app.py::route", before: {kind: function, complexity: 20}, after: {kind: function, complexity: 18}, findings: 0}

  - id: public_symbol_removed
    handler: deterministic
    asset_type: symbol
    severity: IMPORTANT
    on: [removed, renamed, modified, moved]
    implementation: |
      Flag a published name that can no longer be imported as it was, unless it was
      deprecated first. Paths that match the private_paths pattern are no part of
      the interface, and nor are special methods such as __repr__.
    finding: "{old_name} was public and is {fate}; deprecate it first, or keep an alias"
    params:
      private_paths: '^$'
    examples:
      - {name: "api.py::connect", before: {kind: function, public: true}, findings: 1}
      - {name: "api.py::dial", old_name: "api.py::connect", after: {kind: function, public: true}, findings: 1}
      - {name: "net.py::connect", change: moved, before: {public: true}, after: {public: true, lost_import: api}, findings: 1}
      - {name: "api.py::connect", before: {kind: function, public: true, deprecated: true}, findings: 0}
      - {name: "api.py::connect", before: {kind: function, public: true, aliased: true}, findings: 0}
      - {name: "api.py::Pool.__repr__", before: {kind: method, public: true}, findings: 0}
      - {name: "app/run.py::helper", before: {kind: function, public: true, published: false}, findings: 0}
      - {name: "kiln/_oven.py::bake", before: {kind: function, public: true, published: true}, findings: 1}
      - {name: "labs/db.go::Connect", before: {public: true, published: true}, params: {private_paths: ^labs/}, findings: 0}
      - {name: "api.py::connect", before: {public: true, complexity: 1}, after: {public: true, complexity: 2}, findings: 0}

  - id: new_dependency
    handler: deterministic
    asset_type: dependency
    severity: MINOR
    on: [added]
    implementation: |
      Flag a new direct dependency that is not in the allowed list. Those needed
      only for development count when include_dev is true.
    finding: "{package} ({ecosystem}, {wanted}) is a new dependency; confirm its licence and upkeep"
    params: {allowed: [], include_dev: false}
    examples:
      - {name: "package.json::left-pad", after: {version: "^1.3.0", ecosystem: npm}, findings: 1}
      - {name: "package.json::vitest", after: {version: "^2", ecosystem: npm, dev: true}, findings: 0}
      - {name: "package.json::react", after: {version: "^19", ecosystem: npm}, params: {allowed: [react]}, findings: 0}
