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
