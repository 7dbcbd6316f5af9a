- repository: snowplow/iglu-central
  half: tuning
  group: taxonomy
  init: c6a7eed5fbdaa711f2c54eeaa5d7f4e3be70f928
  until: cbac22edd8c67e09413c19e80c3d7354e1f010c8
  verdicts:
    - {commit: "eddd36eae8", rule: incompatible_schema, right: false, why: a maxLength of 65535 turns no real event away}
    - {commit: "26fa6391f7", rule: incompatible_schema, right: true, why: a compatible version requires a new property}
  planted:
    - {what: a property changes type, path: &ad schemas/com.snowplowanalytics.snowplow/ad_click/jsonschema/1-0-0,
       after: '"zoneId"', find: string, replace: integer}
    - {what: an enum loses a value, path: *ad, find: ', "cpm"'}
    - {what: a property becomes required, path: *ad, find: '["targetUrl"', replace: '["targetUrl", "zoneId"'}
    - {what: a property is renamed, path: *ad, find: bannerId, replace: creativeId}
    - {what: a minimum rises, path: *ad, find: '"minimum": 0', replace: '"minimum": 1'}
    - {what: a schema is deleted, path: *ad, delete: true}
    - {what: a copy keeps its old version, copy_of: *ad,
       path: &next schemas/com.snowplowanalytics.snowplow/ad_click/jsonschema/1-0-1}
    - {what: a compatible version drops a property, copy_of: *ad, path: *next, find: '"version": "1-0-0"',
       through: '"impressionId"', replace: '"version": "1-0-1"}, "type": "object", "properties": {"impressionId"'}
    - {what: a new property has a misspelt type, path: *ad, find: '"zoneId"', replace: '"slot": {"type": "strng"}, "zoneId"'}

- repository: ocsf/ocsf-schema
  half: tuning
  group: taxonomy
  init: 38ef06e9eb1ec1c06772ea2c676df9f81826cfa2
  until: a5cfc68e3ca6d5b4468c33f8d7ebb76da967975f
  verdicts:
    - {commit: "5d3c79ef12", rule: breaking_change, right: true, why: a shared attribute loses two values}
    - {commit: "eb4c8babf6", rule: removed_without_deprecation_object, right: false, why: an abstract parent is inlined}
    - {commit: "1e4990c69c", rule: breaking_change, right: false, why: it takes back an addition that no release had}
    - {commit: "1e4990c69c", rule: removed_without_deprecation, right: false, why: the same}
  planted:
    - {what: an attribute changes type, path: dictionary.json, after: '"is_mfa"', find: boolean_t, replace: string_t}
    - {what: an attribute in use is deleted, path: dictionary.json, find: '"is_mfa": {', through: '},'}
    - {what: an object is deleted, path: &account objects/account.json, delete: true}
    - {what: an object loses an attribute, path: *account, find: '"labels": {', through: '},'}
    - {what: an enum loses a value, path: *account, find: '"2": {', through: '},'}
    - {what: an optional attribute becomes required, path: *account, after: '"labels"', find: optional, replace: required}
    - {what: an event extends nothing, path: &event events/iam/authentication.json, find: '"iam"', replace: '"aim"'}
    - {what: an event uses an undefined attribute, path: *event, find: '"attributes": {',
       replace: '"attributes": {"is_mfaa": {"group": "primary", "requirement": "optional"},'}
    - {what: an event is renamed, path: *event, find: '"name": "authentication"', replace: '"name": "logon"'}
    - {what: a copied event keeps its name, path: events/iam/logon.json, copy_of: *event}

- repository: digitalocean/openapi
  half: tuning
  group: api
  init: c5cceef74a525e887d678a42d8c8dd2cd7851431
  until: 725136528cfa5e9a94725c1117b03e9ec7e176f7
  verdicts:
    - {commit: "b236aea049", rule: breaking_schema_change, right: true, why: a required response property can be null}
    - {commit: "b236aea049", rule: response_widened, right: false, why: a response may hold an empty string}
    - {commit: "1e51da83a5", rule: breaking_schema_change, right: true, why: a response property becomes optional}
    - {commit: "0100958f59", rule: breaking_operation_change, right: true, why: an operation is retired as it is deprecated}
    - {commit: "52a2d77047", rule: response_widened, right: false, why: a new status is routine here}
    - {commit: "f16255f4bd", rule: response_widened, right: false, why: a new kind of resource is routine here}
  planted:
    - {what: an operation is removed, path: specification/DigitalOcean-public.v2.yaml, after: sshKeys_update.yml",
       find: 'delete:', through: '.yml"'}
    - {what: a shared parameter becomes required, path: &shared specification/shared/parameters.yml,
       find: 'required: false', replace: 'required: true'}
    - {what: a shared maximum falls, path: *shared, find: 'maximum: 200', replace: 'maximum: 100'}
    - {what: a property is renamed, path: &key specification/resources/ssh_keys/models/sshKeys.yml,
       find: 'fingerprint:', replace: 'digest:'}
    - {what: a property changes type, path: *key, find: 'type: string', replace: 'type: integer'}
    - {what: a reference is misspelt, path: *key, find: ssh_key_id.yml, replace: sshkey_id.yml}
    - {what: a request's enum loses a value, path: specification/resources/volumes/models/volume_action_post_base.yml,
       find: '- resize'}
    - {what: a status changes, path: &create specification/resources/ssh_keys/sshKeys_create.yml,
       find: "'201'", replace: "'202'"}
    - {what: an operationId is repeated, path: *create, find: sshKeys_create, replace: sshKeys_list}

- repository: open-telemetry/opentelemetry-proto
  half: tuning
  group: api
  init: b828f11405262726fbecdc2aa07875870e68ba3d
  until: ac2c4b5d1f3a6079de62f9afec860158ecc8af09
  verdicts:
    - {commit: "97746452a0", rule: proto_renamed, right: false, why: a comment marks the field as in development}
  planted:
    - {what: a field is removed, path: &trace opentelemetry/proto/trace/v1/trace.proto, find: string trace_state = 3;}
    - {what: a field is renumbered, path: *trace, find: status = 15, replace: status = 17}
    - {what: a field changes type, path: *trace, find: fixed64 end_time, replace: uint64 end_time}
    - {what: a reserved number is used, path: *trace, find: reserved 1;, replace: string detail = 1;}
    - {what: a field stops being repeated, path: *trace, find: repeated Link, replace: Link}
    - {what: an enum value is renumbered, path: *trace, find: CONSUMER = 5, replace: CONSUMER = 6}
    - {what: a field is renamed, path: *trace, find: parent_span_id = 4, replace: parent_id = 4}
    - {what: a method is renamed, path: opentelemetry/proto/collector/trace/v1/trace_service.proto,
       find: rpc Export, replace: rpc Send}

- repository: fivetran/dbt_zendesk
  half: tuning
  group: dbt
  init: 95bf3846d16ecb448b89e457927a3b2ce91bdf3a
  until: d4a8aa378862c51f0c6136eb16f87bef8c34e908
  verdicts:
    - {commit: "0d83e02c23", rule: column_listed_twice, right: true, why: a source lists a column twice}
  planted:
    - {what: a model in use is deleted, path: models/intermediate/int_zendesk__user_aggregates.sql, delete: true}
    - {what: a ref is misspelt, path: &enriched models/zendesk__ticket_enriched.sql,
       find: int_zendesk__requester_updates, replace: int_zendesk__requestor_updates}
    - {what: a documented column is dropped, path: *enriched, find: 'requester.email as requester_email,'}
    - {what: a column is renamed, path: &summary models/zendesk__ticket_summary.sql,
       find: as user_count, replace: as users}
    - {what: a documented model is deleted, path: *summary, delete: true}
    - {what: a key's test is dropped, path: &yml models/zendesk.yml, after: '- name: ticket_id', find: 'tests:',
       through: not_null}
    - {what: a column is listed twice, path: *yml, find: '- name: assignee_role', replace: '- name: assignee_id'}

- repository: cdevents/spec
  half: tuning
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
    - {commit: "8917b18435", rule: incompatible_schema, right: true, why: a target must now have one of two ids}
  planted:
    - {what: a nested field is renamed, path: schemas/pipelinerunfinished.json, find: pipelineName, replace: pipeline_name}
    - {what: a nested field changes type, path: schemas/pipelinerunfinished.json, after: '"errors"', find: string, replace: array}
    - {what: a field becomes required, path: schemas/pipelinerunfinished.json, after: '"required"', find: '"version",', replace: '"version", "chainId",'}
    - {what: an event is deleted, path: schemas/buildqueued.json, delete: true}
    - {what: a copied event keeps the id of its original, path: schemas/pipelineruncancelled.json, copy_of: schemas/pipelinerunfinished.json, find: pipelinerun.finished, replace: pipelinerun.cancelled}
    - {what: a reference by id is misspelt, path: schemas/pipelinerunfinished.json, find: embeddedlinksarray, replace: embeddedlinkarray}

- repository: SpaceTradersAPI/api-docs
  half: tuning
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
  half: tuning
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
  half: tuning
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
