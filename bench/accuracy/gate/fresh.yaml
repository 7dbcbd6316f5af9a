# The mistakes were written from each repository's files before recount ran on it.
- repository: getsentry/sentry-kafka-schemas
  half: fresh
  group: taxonomy
  init: ea10e909e02b46013831cabf0a37fc4ae602c574
  until: 864953d05d706678ad8e6248fd075f10017acc81
  verdicts:
    - {commit: "e984562833", rule: schema_removed, right: true, why: a topic's schema is removed}
    - {commit: "62db3d6e85", rule: incompatible_schema, right: true, why: a released field is removed}
  planted:
    - {what: a field changes type, path: schemas/outcomes.v1.schema.json, after: '"outcome": {', find: integer, replace: string}
    - {what: an optional field becomes required, path: schemas/outcomes.v1.schema.json, find: '"outcome"]', replace: '"outcome", "quantity"]'}
    - {what: a field may no longer be null, path: schemas/outcomes.v1.schema.json, after: '"key_id"', find: '["integer", "null"]', replace: '"integer"'}
    - {what: an enum in a definition loses a value, path: schemas/ingest-metrics.v1.schema.json, find: '"s", "g"]', replace: '"s"]'}
    - {what: a reference is misspelt, path: schemas/ingest-metrics.v1.schema.json, find: definitions/IngestMetric, replace: definitions/IngestMetrics}
    - {what: a topic is deleted, path: topics/outcomes.yaml, delete: true}

- repository: hynek/structlog
  half: fresh
  group: library
  init: a2d3103b04bd7a23475a6bd81eca9a031c1521f7
  until: 025edaf799c6d6d511ab672d14c2ba8e885c4c36
  planted:
    - {what: a function is renamed, path: src/structlog/contextvars.py, find: def unbind_contextvars, replace: def remove_contextvars}
    - {what: a constructor's keyword is renamed, path: src/structlog/processors.py, after: class TimeStamper, find: "fmt: str | None", replace: "format: str | None"}
    - {what: a re-exported function loses a parameter, path: src/structlog/_config.py, after: def configure(, find: "context_class:", through: "= None,"}
    - {what: a parameter becomes required, path: src/structlog/contextvars.py, find: def clear_contextvars(), replace: "def clear_contextvars(prefix: str)"}
    - {what: a public module is deleted, path: src/structlog/threadlocal.py, delete: true}

- repository: contentful/template-marketing-webapp-nextjs
  half: fresh
  group: taxonomy
  init: ccf4deff6c7d1e4952c4a59a43fa4499fb2cac87
  until: f04898813cf135104cfb719cdf33996b67231c61
  verdicts:
    - {commit: "c8d22852da", rule: setting_renamed, right: true, why: three variables lose their prefix}
    - {commit: "26c8b9e8d5", rule: setting_renamed, right: true, why: two tokens get other names}
    - {commit: "0e8ce52b5b", rule: event_removed, right: true, why: two events go}
    - {commit: "612c6b9bf2", rule: unsafe_permission, right: true, why: a workflow gains pull_request_target}
  planted:
    - {what: an event is renamed, path: analytics/plan.json, find: '"key": "guest_space_active"', replace: '"key": "guest_space_opened"'}
    - {what: a property changes type, path: analytics/plan.json, after: /properties/enabled, find: boolean, replace: string}
    - {what: a property is renamed, path: analytics/plan.json, find: '"entryInternalName":', replace: '"internalName":'}
    - {what: a property becomes required, path: analytics/plan.json, find: '"entryLink"]', replace: '"entryLink", "entryInternalName"]'}
    - {what: two events get one name, path: analytics/plan.json, find: '"key": "preview_mode_interacted"', replace: '"key": "toolbox_interacted"'}
