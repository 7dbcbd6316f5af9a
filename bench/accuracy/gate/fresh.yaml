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

- repository: cdevents/spec
  half: fresh
  group: taxonomy
  init: 095ee5fdddff08a64fe4bffcc8644a79ffb5b91c
  until: 8917b1843528f0d28402db2dedc0673243437eb7
  verdicts:
    - {commit: "2bd73867ec", rule: incompatible_schema, right: true, why: a pattern now demands a version}
    - {commit: "4d7d39fb81", rule: incompatible_schema, right: true, why: free text must now be a URI}
    - {commit: "3e2e806107", rule: incompatible_schema, right: true, why: a field is renamed}
    - {commit: "3e2e806107", rule: schema_mistake, right: true, why: required keeps the old name}
    - {commit: "b02be288bf", rule: incompatible_schema, right: true, why: outcomes are limited and renamed}
    - {commit: "72cee83457", rule: incompatible_schema, right: true, why: every event loses a field}
    - {commit: "21cd13d528", rule: incompatible_schema, right: false, why: it repairs a schema that allowed nothing}
    - {commit: "5875bb8303", rule: incompatible_schema, right: true, why: a required field is renamed}
    - {commit: "5875bb8303", rule: schema_mistake, right: true, why: required keeps the old name}
    - {commit: "ef5bb9c06d", rule: incompatible_schema, right: false, why: it repairs a schema that allowed nothing}
    - {commit: "e4def66959", rule: incompatible_schema, right: true, why: free text becomes an enum}
    - {commit: "8917b18435", rule: incompatible_schema, right: false, why: it says that one id is required where either of two is}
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
  verdicts:
    - {commit: "3463a3593a", rule: response_widened, right: false, why: a new enum value is routine}
    - {commit: "3e19fc085a", rule: breaking_schema_change, right: true, why: a response loses properties}
    - {commit: "3e19fc085a", rule: path_parameter_mismatch, right: true, why: a placeholder is not declared}
    - {commit: "3e19fc085a", rule: response_widened, right: false, why: a new enum value is routine}
    - {commit: "4ad551ad28", rule: response_widened, right: false, why: a new enum value is routine}
    - {commit: "407fbf8524", rule: response_widened, right: false, why: a new enum value is routine}
    - {commit: "268a1c2442", rule: response_widened, right: false, why: a new enum value is routine}
    - {commit: "bead15176e", rule: response_widened, right: false, why: a new enum value is routine}
    - {commit: "5d5bd3beb8", rule: response_widened, right: false, why: a new enum value is routine}
    - {commit: "2b41334359", rule: breaking_schema_change, right: true, why: a response's property is renamed}
    - {commit: "8b07e55980", rule: breaking_operation_change, right: false, why: it declares placeholders that the path had}
    - {commit: "8ba82c10c5", rule: response_widened, right: false, why: a new enum value is routine}
    - {commit: "108c51ab9d", rule: response_widened, right: false, why: a new enum value is routine}
    - {commit: "8b4e8dc7dc", rule: response_widened, right: false, why: a new enum value is routine}
    - {commit: "a5a4d2af72", rule: response_widened, right: false, why: a new enum value is routine}
    - {commit: "2c52780ca9", rule: response_widened, right: false, why: a new enum value is routine}
    - {commit: "d2663cd2e8", rule: breaking_operation_change, right: true, why: the successful status changes}
    - {commit: "92d951578a", rule: required_property_undefined, right: true, why: required keeps a removed name}
    - {commit: "c35fa54f66", rule: breaking_schema_change, right: true, why: an integer becomes a fraction}
    - {commit: "c35fa54f66", rule: required_property_undefined, right: true, why: required has a name that is no property}
    - {commit: "06c87f41b5", rule: breaking_schema_change, right: true, why: a response's property becomes optional}
    - {commit: "2b3344eb2d", rule: parse-error, right: true, why: the description is cut short}
    - {commit: "0c88bf67c8", rule: parse-error, right: true, why: the edited description still does not parse}
    - {commit: "af83978ecc", rule: parse-error, right: true, why: the edited description still does not parse}
    - {commit: "40406e9e9a", rule: parse-error, right: true, why: a merge conflict is committed}
    - {commit: "a8e4c6f493", rule: required_property_undefined, right: false, why: old mistakes block the repair of a broken file}
    - {commit: "5d7ea502e4", rule: response_widened, right: false, why: a new enum value is routine}
    - {commit: "bb648f9ad4", rule: breaking_schema_change, right: false, why: a map was described as an object with one property}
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
  verdicts:
    - {commit: "4087826c77", rule: operation_id_unique, right: false, why: the generator gives most ids to two routes}
    - {commit: "6487d66833", rule: broken_schema_reference, right: true, why: a new reference finds nothing}
    - {commit: "7e04182a8d", rule: operation_id_unique, right: false, why: the generator gives most ids to two routes}
    - {commit: "b51c9b0886", rule: breaking_schema_change, right: true, why: its author calls it a breaking change}
    - {commit: "b51c9b0886", rule: proto_field_changed, right: true, why: its author calls it a breaking change}
    - {commit: "b51c9b0886", rule: proto_field_removed, right: true, why: its author calls it a breaking change}
    - {commit: "b51c9b0886", rule: proto_renamed, right: true, why: its author calls it a breaking change}
    - {commit: "549489e1ba", rule: response_widened, right: false, why: a new enum value is routine}
    - {commit: "320af82694", rule: breaking_schema_change, right: true, why: a field is renamed}
    - {commit: "320af82694", rule: proto_renamed, right: true, why: a field is renamed}
    - {commit: "ee3ba7a055", rule: response_widened, right: false, why: a new enum value is routine}
    - {commit: "e74dc689a5", rule: proto_field_changed, right: true, why: fields are renumbered}
    - {commit: "e74dc689a5", rule: proto_number_reused, right: true, why: fields are renumbered}
    - {commit: "2220d11621", rule: response_widened, right: false, why: a new enum value is routine}
    - {commit: "16c845955b", rule: response_widened, right: false, why: a new enum value is routine}
    - {commit: "89718e9f59", rule: response_widened, right: false, why: a new enum value is routine}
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
  half: fresh
  group: application
  init: a348b4a810d9f2b116496b18453205bf1a98b5bf
  until: baf0c568a8b3a6ddbb0edf91c8bd783d32dc5154
  verdicts:
    - {commit: "93d28b167c", rule: route_removed, right: true, why: many routes move or go}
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
  verdicts:
    - {commit: "0e8ce52b5b", rule: event_removed, right: true, why: two events go}
    - {commit: "612c6b9bf2", rule: unsafe_permission, right: true, why: a workflow gains pull_request_target}
  planted:
    - {what: an event is renamed, path: analytics/plan.json, find: '"key": "guest_space_active"', replace: '"key": "guest_space_opened"'}
    - {what: a property changes type, path: analytics/plan.json, after: /properties/enabled, find: boolean, replace: string}
    - {what: a property is renamed, path: analytics/plan.json, find: '"entryInternalName":', replace: '"internalName":'}
    - {what: a property becomes required, path: analytics/plan.json, find: '"entryLink"]', replace: '"entryLink", "entryInternalName"]'}
    - {what: two events get one name, path: analytics/plan.json, find: '"key": "preview_mode_interacted"', replace: '"key": "toolbox_interacted"'}
