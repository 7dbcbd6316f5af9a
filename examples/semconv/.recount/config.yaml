# OpenTelemetry's semantic conventions are written in two formats. The first has
# one list of groups, each with a type; the second has a list for each type.
# rename and ignore give both one shape, so that converting a file removes nothing.
version: 1
assets:
  attribute:
    - files: &model ["model/**/*.{yaml,yml}"]
      select: "$.groups[*].attributes[?@.id]"
      name: "{id}"
      waive_field: &exceptions annotations.naming_conventions.policy_exceptions
    - files: *model
      select: "$.attributes[*]"
      name: "{key}"
      rename: {key: id}
      waive_field: *exceptions
  metric:
    - files: *model
      select: "$.groups[?@.type == 'metric' && @.metric_name]"
      name: "{metric_name}"
      rename: {metric_name: name}
      ignore: [id, type]
      waive_field: *exceptions
    - files: *model
      select: "$.metrics[*]"
      name: "{name}"
      waive_field: *exceptions
  event:
    - files: *model
      select: "$.groups[?@.type == 'event' && @.name]"
      name: "{name}"
      ignore: [id, type]
    - files: *model
      select: "$.events[*]"
      name: "{name}"
  # Whatever else lists attributes: spans, entities, shared groups, refinements.
  group:
    - files: *model
      select: "$.groups[?!@.metric_name && !(@.type == 'event' && @.name)]"
      name: "{id}"
    - files: *model
      select: "$['attribute_groups', 'metric_refinements', 'span_refinements'][*]"
      name: "{id}"
    - files: *model
      select: "$.spans[*]"
      name: "span.{type}"
reference:
  attributes: {assets: attribute}
  metrics: {assets: metric}
