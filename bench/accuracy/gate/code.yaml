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
