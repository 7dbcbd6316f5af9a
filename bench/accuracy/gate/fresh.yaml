# The mistakes were written from each repository's files before recount ran on it.
- repository: getsentry/sentry-kafka-schemas
  half: fresh
  group: taxonomy
  init: ea10e909e02b46013831cabf0a37fc4ae602c574
  until: 864953d05d706678ad8e6248fd075f10017acc81
  planted:
    - {what: a field changes type, path: schemas/outcomes.v1.schema.json, after: '"outcome": {', find: integer, replace: string}
    - {what: an optional field becomes required, path: schemas/outcomes.v1.schema.json, find: '"outcome"]', replace: '"outcome", "quantity"]'}
    - {what: a field may no longer be null, path: schemas/outcomes.v1.schema.json, after: '"key_id"', find: '["integer", "null"]', replace: '"integer"'}
    - {what: an enum in a definition loses a value, path: schemas/ingest-metrics.v1.schema.json, find: '"s", "g"]', replace: '"s"]'}
    - {what: a reference is misspelt, path: schemas/ingest-metrics.v1.schema.json, find: definitions/IngestMetric, replace: definitions/IngestMetrics}
    - {what: a topic is deleted, path: topics/outcomes.yaml, delete: true}

- repository: cdevents/spec
  half: fresh
  group: taxonomy
  init: 095ee5fdddff08a64fe4bffcc8644a79ffb5b91c
  until: 8917b1843528f0d28402db2dedc0673243437eb7
  planted:
    - {what: a nested field is renamed, path: schemas/pipelinerunfinished.json, find: pipelineName, replace: pipeline_name}
    - {what: a nested field changes type, path: schemas/pipelinerunfinished.json, after: '"errors"', find: string, replace: array}
    - {what: a field becomes required, path: schemas/pipelinerunfinished.json, after: '"required"', find: '"version",', replace: '"version", "chainId",'}
    - {what: an event is deleted, path: schemas/buildqueued.json, delete: true}
    - {what: a copied event keeps the id of its original, path: schemas/pipelineruncancelled.json, copy_of: schemas/pipelinerunfinished.json, find: pipelinerun.finished, replace: pipelinerun.cancelled}
    - {what: a reference by id is misspelt, path: schemas/pipelinerunfinished.json, find: embeddedlinksarray, replace: embeddedlinkarray}

- repository: SpaceTradersAPI/api-docs
  half: fresh
  group: api
  init: 2ffab3a14c32ef3339d9cbf8b0c61a164e4c48fc
  until: 45fbb04130aca3fa0bd9a634ab77b35fa6c468ab
  planted:
    - {what: a path is renamed, path: reference/SpaceTraders.json, find: '"/my/agent"', replace: '"/my/profile"'}
    - {what: a response's field changes type, path: models/Agent.json, after: '"shipCount"', find: integer, replace: string}
    - {what: a response's field is renamed, path: models/Agent.json, find: '"accountId"', replace: '"accountID"'}
    - {what: a request's minimum rises, path: reference/SpaceTraders.json, after: '"refuel-ship"', find: '"minimum": 1', replace: '"minimum": 100'}
    - {what: a model in use is deleted, path: models/ShipNavStatus.json, delete: true}
    - {what: a response no longer promises a field, path: models/Agent.json, after: '"required"', find: '"credits",', replace: ""}

- repository: temporalio/api
  half: fresh
  group: api
  init: df4181f49918eab65ed45e3d5984390330b58146
  until: f53963d4489c8a73aa30bd7091fe758f9896c08c
  planted:
    - {what: a field is renumbered, path: temporal/api/common/v1/message.proto, find: run_id = 2, replace: run_id = 3}
    - {what: a field changes type, path: temporal/api/common/v1/message.proto, find: double backoff_coefficient, replace: float backoff_coefficient}
    - {what: a field is no longer repeated, path: temporal/api/common/v1/message.proto, find: repeated string non_retryable, replace: string non_retryable}
    - {what: an enum loses a value, path: temporal/api/enums/v1/namespace.proto, find: NAMESPACE_STATE_DELETED, through: ;}
    - {what: a method is renamed, path: temporal/api/operatorservice/v1/service.proto, find: rpc ListClusters, replace: rpc ListRemoteClusters}
    - {what: the Go package changes, path: temporal/api/enums/v1/namespace.proto, find: enums/v1;enums, replace: enum/v1;enum}

- repository: Velir/dbt-ga4
  half: fresh
  group: dbt
  init: c97beaed5f75a4eda4cbf8f959334d497f923b20
  until: 2d7b1f1c5224b6e2f3c6284f416dd5fd3ce94360
  planted:
    - {what: a model in use is deleted, path: models/staging/stg_ga4__page_engaged_time.sql, delete: true}
    - {what: a ref is misspelt, path: models/marts/core/fct_ga4__sessions.sql, find: "sessions_daily')", replace: "session_daily')"}
    - {what: a mart's documented column is renamed, path: models/marts/core/fct_ga4__sessions.sql, find: as session_start_date, replace: as start_date}
    - {what: a column that another model reads is renamed, path: models/staging/stg_ga4__page_engaged_time.sql, find: as page_engagement_time_msec, replace: as engagement_msec}
    - {what: a source table in use is renamed, path: models/staging/src_ga4.yml, find: "name: events", replace: "name: daily_events"}
    - {what: a key loses its unique test, path: models/staging/stg_ga4__user_id_mapping.yml, find: "- unique", replace: ""}

- repository: go-resty/resty
  half: fresh
  group: library
  init: 577fed8730d79f583eb48dfc81674164e1fc471e
  until: c34e4605f4d5a775371be242ba0debb2705eb6d2
  planted:
    - {what: a method is renamed, path: response.go, find: ") IsSuccess(", replace: ") Succeeded("}
    - {what: a result changes type, path: response.go, find: Size() int64, replace: Size() int}
    - {what: a function gains a parameter, path: redirect.go, find: (noOfRedirect int), replace: "(noOfRedirect int, keepHeaders bool)"}
    - {what: a struct loses an exported field, path: trace.go, find: IsConnWasIdle bool, replace: ""}
    - {what: conflict markers are committed, path: README.md, replace: "<<<<<<< HEAD\nv2.11\n=======\nv2.12\n>>>>>>> release\n"}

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

- repository: go-shiori/shiori
  half: fresh
  group: application
  init: 93f21e933c0d4a8e9b17ad8cf1113e8610eae1d1
  until: 585ea341aa59219b0477f991eadb545d24e3a121
  planted:
    - {what: a group of routes loses its authentication, path: internal/http/routes/api/v1/tags.go, find: g.Use(middleware.AuthenticationRequired()), replace: ""}
    - {what: a route is renamed, path: internal/http/routes/api/v1/auth.go, find: '"/refresh"', replace: '"/renew"'}
    - {what: an applied migration is edited, path: internal/database/migrations/postgres/0001_initial.up.sql, find: VARCHAR(250), replace: VARCHAR(500)}
    - {what: a migration drops a column in use, path: internal/database/migrations/postgres/0003_tidy.up.sql, replace: "ALTER TABLE bookmark DROP COLUMN excerpt;\n"}
    - {what: a setting is renamed, path: internal/config/config.go, find: 'env:"DATABASE_URL"', replace: 'env:"DB_URL"'}

- repository: bbilly1/tubearchivist
  half: fresh
  group: application
  init: a348b4a810d9f2b116496b18453205bf1a98b5bf
  until: baf0c568a8b3a6ddbb0edf91c8bd783d32dc5154
  planted:
    - {what: an API route is renamed, path: tubearchivist/api/urls.py, find: /progress/, replace: /position/}
    - {what: the API's base view lets anybody in, path: tubearchivist/api/views.py, find: permissions.IsAuthenticated, replace: permissions.AllowAny}
    - {what: an applied migration is edited, path: tubearchivist/home/migrations/0001_initial.py, find: max_length=150, replace: max_length=255}
    - {what: a required setting is renamed, path: tubearchivist/config/settings.py, find: '"TA_HOST"', replace: '"TA_HOSTS"'}
    - {what: debug mode is left on, path: tubearchivist/config/settings.py, find: 'bool(environ.get("DJANGO_DEBUG"))', replace: "True"}

- repository: contentful/template-marketing-webapp-nextjs
  half: fresh
  group: taxonomy
  init: ccf4deff6c7d1e4952c4a59a43fa4499fb2cac87
  until: f04898813cf135104cfb719cdf33996b67231c61
  planted:
    - {what: an event is renamed, path: analytics/plan.json, find: '"key": "guest_space_active"', replace: '"key": "guest_space_opened"'}
    - {what: a property changes type, path: analytics/plan.json, after: /properties/enabled, find: boolean, replace: string}
    - {what: a property is renamed, path: analytics/plan.json, find: '"entryInternalName":', replace: '"internalName":'}
    - {what: a property becomes required, path: analytics/plan.json, find: '"entryLink"]', replace: '"entryLink", "entryInternalName"]'}
    - {what: two events get one name, path: analytics/plan.json, find: '"key": "preview_mode_interacted"', replace: '"key": "toolbox_interacted"'}
