- repository: encode/httpx
  half: tuning
  group: library
  init: 280a89a4d13b65852b065b3e1aaa53d388946a88
  until: 92e9dfb3997ab07353bbe98f9b5a6e69b7701c70
  planted:
    - {what: a method is renamed, path: &models httpx/_models.py, find: def raise_for_status, replace: def check_status}
    - {what: a property is made private, path: *models, find: def is_redirect, replace: def _is_redirect}
    - {what: a method gains a required parameter, path: *models, find: def iter_lines(self,
       replace: 'def iter_lines(self, keepends: bool'}
    - {what: a keyword is renamed, path: &api httpx/_api.py, after: def get(, find: follow_redirects, replace: redirects}
    - {what: a keyword loses its default, path: *api, after: def get(, find: 'trust_env: bool = True',
       replace: 'trust_env: bool'}
    - {what: an export is dropped, path: httpx/__init__.py, find: ', NetRCAuth'}
    - {what: a conflict is committed, path: *api, replace: "<<<<<<< HEAD\nA = 1\n=======\nA = 2\n>>>>>>> topic\n"}

- repository: miniflux/v2
  half: tuning
  group: application
  init: 684ea3d2247ca91518c0f0e9b5ca843ff66e8be2
  until: 0939195966d2b195116a78e69ba4df9631c7fab6
  verdicts:
    - {commit: "79d920bc1a", rule: migration_edited, right: true, why: a released migration is edited on purpose}
  planted:
    - {what: a route is removed, path: &api internal/api/api.go, find: 'mux.HandleFunc("GET /v1/me"', through: )}
    - {what: a route changes its method, path: *api, find: 'PUT /v1/users/{userID}"', replace: 'PATCH /v1/users/{userID}"'}
    - {what: the API loses a guard, path: *api, find: middleware.validateBasicAuth(mux), replace: mux}
    - {what: the pages lose their CSRF check, path: internal/ui/ui.go, find: csrfMiddleware.handle(mux), replace: mux}
    - {what: a migration drops a column, path: internal/database/migrations.go, after: "sha256(url::bytea)", find: '},',
       replace: "},\nfunc(tx *sql.Tx) error {\n_, err := tx.Exec(`ALTER TABLE feeds DROP COLUMN title`)\nreturn err\n},"}
    - {what: the client loses a method, path: client/client.go, find: ) Healthcheck(), replace: ) Ping()}
    - {what: a workflow may write everything, path: .github/workflows/tests.yml, find: read-all, replace: write-all}
    - {what: a password is committed, path: internal/config/mail.go,
       replace: "package config\n\nconst smtpPassword = \"q7Rv2LxK9mTz4WbN\"\n"}

- repository: mozilla/glean
  half: tuning
  group: monorepo
  init: 56dca298dce6f4249f591530634e0a3822193445
  until: 7761a8ad7c7f43e5f9674abc020c30abd38e17ce
  verdicts:
    - {commit: "04a6a21697", rule: data_review_link, right: false, why: the ping is in a sample}
  planted:
    - {what: a metric changes type, path: &metrics glean-core/metrics.yaml, after: 'os_version:', find: string, replace: text}
    - {what: a metric changes unit, path: *metrics, find: 'time_unit: second', replace: 'time_unit: millisecond'}
    - {what: a metric is renamed, path: *metrics, find: ' os_version:', replace: ' os_release:'}
    - {what: a ping is misspelt, path: *metrics, find: '- baseline', replace: '- basline'}
    - {what: a metric has no data review, path: *metrics, after: 'os_version:', find: 'data_reviews:', through: '#c3'}
    - {what: a function is made private, path: &lib glean-core/rlb/src/lib.rs, find: pub fn set_log_pings,
       replace: fn set_log_pings}
    - {what: a function gains a parameter, path: *lib, find: pub fn shutdown(, replace: 'pub fn shutdown(wait: bool'}

- repository: go-resty/resty
  half: tuning
  group: library
  init: 577fed8730d79f583eb48dfc81674164e1fc471e
  until: c34e4605f4d5a775371be242ba0debb2705eb6d2
  planted:
    - {what: a method is renamed, path: response.go, find: ") IsSuccess(", replace: ") Succeeded("}
    - {what: a result changes type, path: response.go, find: Size() int64, replace: Size() int}
    - {what: a function gains a parameter, path: redirect.go, find: (noOfRedirect int), replace: "(noOfRedirect int, keepHeaders bool)"}
    - {what: a struct loses an exported field, path: trace.go, find: IsConnWasIdle bool, replace: ""}
    - {what: conflict markers are committed, path: README.md, replace: "<<<<<<< HEAD\nv2.11\n=======\nv2.12\n>>>>>>> release\n"}

- repository: go-shiori/shiori
  half: tuning
  group: application
  init: 93f21e933c0d4a8e9b17ad8cf1113e8610eae1d1
  until: 585ea341aa59219b0477f991eadb545d24e3a121
  verdicts:
    - {commit: "d75de89701", rule: migration_edited, right: true, why: a released migration is edited on purpose}
    - {commit: "73a5239753", rule: path_parameter_mismatch, right: true, why: a placeholder is not declared}
    - {commit: "73a5239753", rule: route_removed, right: true, why: five old routes go}
    - {commit: "876d27f337", rule: breaking_operation_change, right: false, why: only error statuses and 204 lose a media type}
    - {commit: "876d27f337", rule: breaking_schema_change, right: true, why: responses' properties are renamed}
    - {commit: "876d27f337", rule: input_now_required, right: false, why: the description catches up with the handler}
    - {commit: "876d27f337", rule: operation_removed, right: true, why: an operation goes}
    - {commit: "876d27f337", rule: route_guard_removed, right: false, why: the guards move with the framework}
    - {commit: "876d27f337", rule: route_removed, right: true, why: a route goes and others lose a slash}
    - {commit: "514df1e8ab", rule: breaking_schema_change, right: true, why: the login response loses a property}
  planted:
    - {what: a group of routes loses its authentication, path: internal/http/routes/api/v1/tags.go, find: g.Use(middleware.AuthenticationRequired()), replace: ""}
    - {what: a route is renamed, path: internal/http/routes/api/v1/auth.go, find: '"/refresh"', replace: '"/renew"'}
    - {what: an applied migration is edited, path: internal/database/migrations/postgres/0001_initial.up.sql, find: VARCHAR(250), replace: VARCHAR(500)}
    - {what: a migration drops a column in use, path: internal/database/migrations/postgres/0003_tidy.up.sql, replace: "ALTER TABLE bookmark DROP COLUMN excerpt;\n"}
    - {what: a setting is renamed, path: internal/config/config.go, find: 'env:"DATABASE_URL"', replace: 'env:"DB_URL"'}

- repository: bbilly1/tubearchivist
  half: tuning
  group: application
  init: a348b4a810d9f2b116496b18453205bf1a98b5bf
  until: baf0c568a8b3a6ddbb0edf91c8bd783d32dc5154
  verdicts:
    - {commit: "93d28b167c", rule: route_removed, right: true, why: many routes move or go}
  planted:
    - {what: an API route is renamed, path: tubearchivist/api/urls.py, find: /progress/, replace: /position/}
    - {what: a permission class lets anybody read, path: tubearchivist/api/views.py, find: permissions.IsAuthenticated, replace: permissions.AllowAny}
    - {what: an applied migration is edited, path: tubearchivist/home/migrations/0001_initial.py, find: max_length=150, replace: max_length=255}
    - {what: a required setting is renamed, path: tubearchivist/config/settings.py, find: '"TA_HOST"', replace: '"TA_HOSTS"'}
    - {what: debug mode is left on, path: tubearchivist/config/settings.py, find: 'bool(environ.get("DJANGO_DEBUG"))', replace: "True"}
