checks:
  - id: breaking_property_change
    handler: deterministic
    asset_type: event
    severity: IMPORTANT
    category: break
    on: [modified]
    implementation: |
      Report each of the comparison's differences that is breaking or is in the also
      param, unless it is in the ignore param. Tokens: {property} = its path, {what} = what happened to it.
    params: {also: [], ignore: []}
    finding: "{name}: {property} {what}, so apps already released will violate the plan; add a version of the event"
    examples:
      - name: Order Completed
        before: {schema: {properties: {total: {type: number}, coupon: {}, currency: {enum: [USD, EUR]}}}}
        after: {schema: {properties: {total: {type: string}, currency: {enum: [USD]}}, required: [total]}}
        findings: 4
      - name: Order Completed
        before: {schema: {properties: {total: {type: number}}}}
        after: {schema: {properties: {total: {type: [number, "null"]}, coupon: {type: string}}}}
        findings: 0

  - id: required_event_property_undefined
    handler: deterministic
    asset_type: event
    severity: IMPORTANT
    category: break
    implementation: |
      Each required name, at any depth, must be among the properties.
      Token: {property} = the name.
    finding: "{name} requires {property}, which is not among its properties"
    examples:
      - {name: Order Completed, after: {schema: {properties: {total: {}}, required: [totl]}}, findings: 1}
      - {name: Order Completed, after: {schema: {properties: {total: {}}, required: [total]}}, findings: 0}

  - id: event_property_incomplete
    handler: deterministic
    asset_type: event
    severity: MINOR
    implementation: |
      Each property, at any depth, needs a description, and a type or an enum.
      Tokens: {property} = its name, {missing} = what it lacks, one finding each.
    finding: "{name}: {property} has no {missing}"
    examples:
      - {name: Order Completed, after: {schema: {properties: {total: {}}}}, findings: 2}
      - {name: Order Completed, after: {schema: {properties: {total: {type: number, description: The amount paid.}}}}, findings: 0}

  - id: event_property_casing
    handler: deterministic
    asset_type: event
    severity: MINOR
    params: {case: snake_case, prefixes: []}
    implementation: |
      Each property's name, after the longest of the prefixes, must be in the case that the case param names.
      Tokens: {property} = its name, {wanted} = the name in that case.
    finding: "{name}: write the property {property} as {wanted}"
    examples:
      - {name: Order Completed, params: {case: snake_case}, after: {schema: {properties: {orderId: {}}}}, findings: 1}
      - {name: Order Completed, params: {case: snake_case}, after: {schema: {properties: {order_id: {}}}}, findings: 0}

  - id: event_removed
    handler: deterministic
    asset_type: event
    severity: IMPORTANT
    category: break
    on: [removed, renamed]
    implementation: Flag an event, or a version of one, that is removed or renamed without having been deprecated.
    finding: "{old_name} is {fate} without having been deprecated, and apps already released still send it; deprecate it first"
    examples:
      - {name: Order Completed, before: {deprecatedAt: "0001-01-01T00:00:00.000Z"}, findings: 1}
      - {name: Order Completed, before: {deprecatedAt: "2024-05-01T09:00:00.000Z"}, findings: 0}

  - id: event_schema_mistake
    handler: deterministic
    asset_type: event
    severity: IMPORTANT
    category: break
    implementation: |
      Flag an unknown type, a misspelt keyword, bounds that allow nothing, a $ref to nothing,
      and an enum value that is repeated or of another type.
    finding: "{name}: {mistake}"
    examples:
      - {name: Order Completed, after: {schema: {properties: {total: {type: numbr}}}}, findings: 1}
      - {name: Order Completed, after: {schema: {properties: {total: {type: number}}}}, findings: 0}
