checks:
  - id: function_complexity
    handler: deterministic
    asset_type: symbol
    severity: IMPORTANT
    category: advice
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
    category: break
    on: [removed, renamed, modified, moved]
    implementation: |
      Flag a published name that can no longer be imported as it was, unless it was
      deprecated first. Paths that match the private_paths pattern are no part of
      the interface, and nor are special methods such as __repr__.
    finding: "{old_name} was public and is {fate}; deprecate it first, or keep an alias"
    params:
      private_paths: &private '^(scripts?|tools|hack|bench(marks?)?)/|(^|/)(app/(javascript|assets)|static|wwwroot)/.*\.[jt]sx?$|(?i:/internal/).*\.(cs|java|kt)$'
    examples:
      - {name: "api.py::connect", before: {kind: function, public: true}, findings: 1}
      - {name: "api.py::dial", old_name: "api.py::connect", after: {kind: function, public: true}, findings: 1}
      - {name: "net.py::connect", change: moved, before: {public: true}, after: {public: true, lost_import: api}, findings: 1}
      - {name: "api.py::connect", before: {kind: function, public: true, deprecated: true}, findings: 0}
      - {name: "api.py::connect", before: {kind: function, public: true, aliased: true}, findings: 0}
      - {name: "api.py::Pool.__repr__", before: {kind: method, public: true}, findings: 0}
      - {name: "app/run.py::helper", before: {kind: function, public: true, published: false}, findings: 0}
      - {name: "kiln/_oven.py::bake", before: {kind: function, public: true, published: true}, findings: 1}
      - {name: "scripts/build.py::render", before: {public: true, published: true}, findings: 0}
      - {name: "app/javascript/site.js::onLoad", before: {public: true, published: true}, findings: 0}
      - {name: "kiln/tools/saw.py::cut", before: {public: true, published: true}, findings: 1}
      - {name: "labs/db.go::Connect", before: {public: true, published: true}, params: {private_paths: ^labs/}, findings: 0}
      - {name: "api.py::connect", before: {public: true, complexity: 1}, after: {public: true, complexity: 2}, findings: 0}

  - id: public_signature_changed
    handler: deterministic
    asset_type: symbol
    severity: IMPORTANT
    category: break
    on: [modified]
    implementation: |
      Flag a published function or type that its callers can no longer use as they
      did, as when a parameter goes or becomes required. Another default is no
      finding. Nor is another type, but for a basic one in Go, Java and Rust.
      Constructors that take injected services are exempt, and so is Scala.
    finding: "{name} breaks its callers: {what}; keep the old form working, or add a new name"
    params: {private_paths: *private}
    examples:
      - name: "api.py::connect"
        before: &published {published: true}
        after: {published: true, breaks: [{kind: parameter_required, name: port}, {kind: parameter_removed, name: host}]}
        findings: 1
      - {name: "api.py::connect", before: *published, after: {breaks: [{kind: default_changed, name: port}]}, findings: 0}
      - {name: "api.ts::connect", before: *published, after: {breaks: [{kind: parameter_type_changed, name: port}]}, findings: 0}
      - name: "Pay.cs::Pay.Pay"
        before: {published: true, signature: "public Pay(ILogger log)"}
        after: {breaks: [{kind: parameter_required, name: clock}]}
        findings: 0
      - name: "api.go::Connect"
        before: {published: true, signature: "func Connect(port int) error"}
        after: {signature: "func Connect(port string) error", breaks: [{kind: parameter_type_changed, name: port}]}
        findings: 1
      - name: "api.go::Connect"
        before: {published: true, signature: "func Connect(to interface{}) error"}
        after: {signature: "func Connect(to any) error", breaks: [{kind: parameter_type_changed, name: to}]}
        findings: 0
      - name: "api.py::connect"
        before: {published: true, deprecated: true}
        after: {breaks: [{kind: parameter_removed, name: host}]}
        findings: 0

  - id: new_dependency
    handler: deterministic
    asset_type: dependency
    severity: MINOR
    category: advice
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

  - id: route_guard_removed
    handler: deterministic
    asset_type: route
    severity: IMPORTANT
    category: break
    field: guards
    on: [modified, renamed]
    implementation: |
      Flag a route that loses a guard which protects it, and gains none in its
      place, or that gains a guard which opens it. A guard's name tells which it
      is: its words are matched against the patterns opens, harmless and protects,
      in that order. A route that moves to another framework loses none.
    finding: "{name} {what}; restore its protection, or waive this if it should be open"
    params:
      protects: '\b(auth|authn|authz|authenticat\w+|authori[sz]\w+|oauth2?|login|logged in|signed|sign in|jwt|bearer|token|api ?key|passport|permissions?|perms?|roles?|admins?|staff|superuser|owner|member|(current|active|require|requires|ensure|is|with) user|user passes test|users? only|verified|secured?|security|guards?|protect\w*|polic(y|ies)|can|acl|rbac|scopes?|access|csrf|xsrf|(anti ?)?forgery|deny all|authed\w*|logged)\b'
      opens: '\b(allow anonymous|allow any|permit all|allow unauthenticated\w*|login not required|csrf exempt|ignore antiforgery\w*|(skip|no|bypass|disable) (auth\w*|csrf\w*|jwt\w*))\b|^(is )?public( route| endpoint)?$'
      harmless: '\b(cache\w*|log|logs|logger|logging|throttl\w+|rate ?limit\w*|limiter|cors|swagger|openapi|schema|optional|validate body|try|maybe|passport (initialize|session))\b|^api (bearer|basic|cookie|security|o ?auth|operation|response|tags)'
    examples:
      - {name: "GET /plots", before: {guards: [login_required]}, after: {guards: []}, findings: 1}
      - {name: "GET /plots", before: {guards: ["Depends(get_current_user)"]}, after: {guards: ["Depends(get_db)"]}, findings: 1}
      - {name: "GET /plots", before: {guards: ["asyncHandler(auth.jwt)"]}, after: {guards: []}, findings: 1}
      - {name: "GET /plots", before: {guards: ["auth:sanctum"]}, after: {guards: ["throttle:login"]}, findings: 1}
      - {name: "GET /plots", before: {guards: [login_required]}, after: {guards: [csrf_protect]}, findings: 1}
      - {name: "GET /plots", before: {guards: [Authorize]}, after: {guards: [Authorize, AllowAnonymous]}, findings: 1}
      - {name: "GET /plots", before: {guards: [IsAuthenticated]}, after: {guards: [AllowAny]}, findings: 1}
      - {name: "GET /plots", before: {guards: ['PreAuthorize("hasRole(1)")']}, after: {guards: ['PreAuthorize("permitAll()")']}, findings: 1}
      - {name: "GET /plots", before: {guards: ["jwt_required()"]}, after: {guards: ["jwt_required(optional=True)"]}, findings: 1}
      - {name: "GET /plots", before: {guards: ['cache_page(60, key="admin")', middleware.Logger]}, after: {guards: []}, findings: 0}
      - {name: "GET /plots", before: {guards: [set_author, require_POST, "ApiBearerAuth()", "passport.initialize()"]}, after: {guards: []}, findings: 0}
      - {name: "GET /plots", before: {guards: [login_required]}, after: {guards: ['permission_required("view")']}, findings: 0}
      - {name: "GET /plots", before: {guards: [cached, login_required]}, after: {guards: [login_required, cached]}, findings: 0}
      - {name: "GET /plots", before: {guards: [AllowAnonymous]}, after: {guards: [Authorize]}, findings: 0}
      - {name: "GET /plots", before: {guards: [Auth()], framework: gin}, after: {guards: [], framework: net/http}, findings: 0}

  - id: route_removed
    handler: deterministic
    asset_type: route
    severity: IMPORTANT
    category: break
    on: [removed, renamed]
    implementation: |
      Flag a route that is removed or gets another path, unless it was deprecated
      or another changed route still answers it. The names of parameters are no
      part of a path.
    finding: "{old_name} is {fate}, which breaks its callers; keep it or a redirect, or deprecate it first"
    examples:
      - {name: "GET /plots", before: {method: GET, path: /plots}, findings: 1}
      - {name: "GET /beds", old_name: "GET /plots", before: {method: GET, path: /plots}, after: {method: GET, path: /beds}, findings: 1}
      - {name: "GET /p/{plot}", old_name: "GET /p/{id}", before: {method: GET, path: "/p/{id}"}, after: {method: GET, path: "/p/{plot}"}, findings: 0}
      - {name: "GET /api/p", old_name: "GET {?}/p", before: {method: GET, path: "{?}/p"}, after: {method: GET, path: /api/p}, findings: 0}
      - {name: "GET /plots", before: {method: GET, path: /plots, guards: [Deprecated]}, findings: 0}

  - id: setting_renamed
    handler: deterministic
    asset_type: setting
    severity: IMPORTANT
    category: break
    on: [renamed]
    implementation: Flag an environment variable that gets another name, while the old one is no longer read.
    finding: "{old_name} is now {name}, so deployments that set it lose the value; read the old name too"
    examples:
      - {name: DB_URL, old_name: DATABASE_URL, before: {kind: environment}, after: {kind: environment}, findings: 1}
      - {name: "b.yaml::port", old_name: "a.yaml::port", before: {kind: config}, after: {kind: config}, findings: 0}

  - id: destructive_migration
    handler: deterministic
    asset_type: migration
    severity: IMPORTANT
    category: break
    field: operations
    implementation: |
      Flag each operation of a migration that can lose data. A table whose name
      marks it as a view or as temporary holds none of its own.
    finding: "{name} can lose data: {action} {target}; keep a copy, then waive this"
    examples:
      - {name: db/002.sql, after: {operations: [{action: drop_column, table: plots, column: soil, destructive: true}]}, findings: 1}
      - {name: db/002.sql, after: {operations: [{action: drop_table, table: visits_mv, destructive: true}]}, findings: 0}
      - {name: db/002.sql, after: {operations: [{action: drop_index, table: plots, destructive: false}]}, findings: 0}

  - id: migration_edited
    handler: deterministic
    asset_type: migration
    severity: IMPORTANT
    category: break
    field: operations
    on: [modified]
    implementation: |
      Flag a migration whose operations change. A database that has already run it
      will never get the edit.
    finding: "{name} is edited, but databases that have run it will not run it again; add a new migration"
    examples:
      - {name: db/001.sql, before: {operations: []}, after: {operations: [{action: add_column}]}, findings: 1}
      - {name: db/001.sql, before: {operations: [], framework: sql}, after: {operations: [], framework: knex}, findings: 0}
      - {name: db/002.sql, after: {operations: [{action: add_column}]}, findings: 0}

  - id: permission_widened
    handler: deterministic
    asset_type: permission
    severity: IMPORTANT
    category: advice
    implementation: Flag a permission that the change adds or widens, unless it is in the allowed list.
    finding: "{name} allows more: {value}; confirm that it is needed, then waive this"
    params: {allowed: []}
    examples:
      - {name: "ci.yml::contents", before: {value: read}, after: {value: write, widens: true}, findings: 1}
      - {name: "ci.yml::contents", before: {value: write}, after: {value: read, widens: false}, findings: 0}
      - {name: "ci.yml::contents", after: {value: write, widens: true}, params: {allowed: [contents]}, findings: 0}

  - id: unsafe_permission
    handler: deterministic
    asset_type: permission
    severity: IMPORTANT
    category: break
    implementation: |
      Flag a new permission that lifts a safeguard as a whole, such as a privileged
      container, a token with write-all, or a workflow that a stranger's pull request
      runs with the repository's secrets. Files for tests and development are exempt.
    finding: "{name} lifts a safeguard ({value}); ask for less, or waive this if it is needed"
    params: {allowed: []}
    examples:
      - {name: "compose.yml::web.privileged", after: {kind: privileged, value: "true", widens: true}, findings: 1}
      - {name: "compose.dev.yml::web.privileged", after: {kind: privileged, value: "true", widens: true}, findings: 0}
      - {name: ".github/workflows/test.yml::permissions", after: {kind: token_scope, value: write-all, widens: true}, findings: 1}
      - {name: "ci.yml::permissions.packages", after: {kind: token_scope, value: write, widens: true}, findings: 0}
      - {name: "ci.yml::on.pull_request_target", after: {kind: trigger, value: pull_request_target, widens: true}, findings: 1}
      - {name: "ci.yml::on.issues", after: {kind: trigger, value: issues, widens: true}, findings: 0}

  - id: secret_added
    handler: deterministic
    asset_type: file
    severity: IMPORTANT
    category: break
    on: [added, modified, renamed]
    implementation: |
      Flag a new line with a private key, an access token in a provider's format, or
      a random-looking password in an address or under a secret's name. Tests,
      examples, placeholders and values that the file already had are exempt.
    finding: "{name} gains {what}; revoke it, and read it from the environment"
    examples:
      - {name: app/pay.py, source: 'api_key = "q7Rt2LmZ9xKd41VbPw8Hs3Ny"', findings: 1}
      - {name: app/pay.py, source: 'api_key = os.environ["PAYMENTS_API_KEY_2024"]', findings: 0}
      - {name: app/pay.py, source: 'api_key = "your-key-here-0123456789"', findings: 0}
      - {name: app/pay.py, source: 'token_header = "X-Forwarded-Access-Token2"', findings: 0}
      - {name: app/pay.py, source: 'PASSWORD_HASHER = "PBKDF2SHA1PasswordHasher"', findings: 0}
      - {name: app/db.yml, source: "url: postgres://shop:w8Kq2zLp0Xv@db.shop.net/shop", findings: 1}
      - {name: app/db.yml, source: "url: postgres://shop:w8Kq2zLp0Xv@localhost/shop", findings: 0}
      - {name: app/db.yml, source: "password: w8Kq2zLp0Xv5Tn", findings: 1}
      - {name: tests/pay.py, after: {kind: test}, source: 'api_key = "q7Rt2LmZ9xKd41VbPw8Hs3Ny"', findings: 0}
      - name: app/pay.py
        old_source: 'key_secret = "q7Rt2LmZ9xKd41VbPw8Hs3Ny"'
        source: 'api_key = "q7Rt2LmZ9xKd41VbPw8Hs3Ny"'
        findings: 0

  - id: conflict_marker
    handler: deterministic
    asset_type: file
    severity: IMPORTANT
    category: break
    implementation: |
      Flag a file of code, settings or Markdown that gains the markers of an unresolved
      merge conflict. In Markdown, markers in a fenced block are an example.
    finding: "{name} has an unresolved merge conflict; keep one side, and delete the markers"
    examples:
      - {name: a.py, after: {kind: source}, source: "<<<<<<< HEAD\na = 1\n=======\na = 2\n>>>>>>> topic\n", findings: 1}
      - {name: a.md, after: {kind: docs}, source: "<<<<<<< HEAD\na\n=======\nb\n>>>>>>> topic\n", findings: 1}
      - {name: a.md, after: {kind: docs}, source: "```\n<<<<<<< HEAD\na\n=======\nb\n>>>>>>> topic\n```\n", findings: 0}
      - {name: a.txt, after: {kind: test}, source: "<<<<<<< HEAD\na\n=======\nb\n>>>>>>> topic\n", findings: 0}
      - {name: a.py, after: {kind: source}, source: "'''\nTitle\n=======\n'''\n", findings: 0}

  - id: forbidden_import
    handler: deterministic
    asset_type: import
    severity: IMPORTANT
    category: convention
    implementation: |
      Flag an import by a file that matches a glob in from, of a file, folder or
      package that matches a glob in to. A package also matches by its parents.
    finding: "{name} is not allowed: files in {importers} may not import {forbidden}"
    params: {from: [], to: []}
    examples:
      - {name: "ui/a.ts -> db/pool.ts", after: {from: ui/a.ts, to: db/pool.ts}, params: {from: ["ui/**"], to: ["db/**"]}, findings: 1}
      - {name: "ui/a.go -> db", after: {from: ui/a.go, to: db}, params: {from: ["ui/**"], to: ["db/**"]}, findings: 1}
      - {name: "ui/a.py -> django.db.models", after: {from: ui/a.py, to: django.db.models, external: true}, params: {from: [ui], to: [django.db]}, findings: 1}
      - {name: "ui/a.ts -> dbx/pool.ts", after: {from: ui/a.ts, to: dbx/pool.ts}, params: {from: ["ui/**"], to: ["db/**"]}, findings: 0}
      - {name: "api/a.ts -> db/pool.ts", after: {from: api/a.ts, to: db/pool.ts}, params: {from: ["ui/**"], to: ["db/**"]}, findings: 0}

  - id: required_change
    handler: deterministic
    asset_type: changeset
    severity: IMPORTANT
    category: convention
    implementation: |
      Flag a change that touches a file matching a glob in when, and none matching
      a glob in require, unless it has one of the labels in unless_label.
    finding: "this change touches {hint}, so it must also touch {require}"
    params: {when: [], require: [], unless_label: []}
    examples:
      - {name: changeset, after: {files: [src/a.py]}, params: {when: ["src/**"], require: [CHANGELOG.md]}, findings: 1}
      - {name: changeset, after: {files: [CHANGELOG.md, src/a.py]}, params: {when: ["src/**"], require: [CHANGELOG.md]}, findings: 0}
      - {name: changeset, after: {files: [docs/a.md]}, params: {when: ["src/**"], require: [CHANGELOG.md]}, findings: 0}
      - {name: changeset, after: {files: [src/a.py], labels: [chore]}, params: {when: ["src/**"], require: [CHANGELOG.md], unless_label: [chore]}, findings: 0}
