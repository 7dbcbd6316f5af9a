checks:
  - id: breaking_property_change
    handler: deterministic
    asset_type: event
    severity: IMPORTANT
    on: [modified]
    implementation: |
      A property under schema.properties may not be removed, lose a type, lose an enum value or become required.
      Tokens: {property} = its name, {what} = what happened to it.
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
    implementation: |
      Each name in schema.required must be a key of schema.properties.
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
      Each property under schema.properties needs a description, and a type or an enum.
      Tokens: {property} = its name, {missing} = what it lacks, one finding each.
    finding: "{name}: {property} has no {missing}"
    examples:
      - {name: Order Completed, after: {schema: {properties: {total: {}}}}, findings: 2}
      - {name: Order Completed, after: {schema: {properties: {total: {type: number, description: The amount paid.}}}}, findings: 0}

  - id: event_property_casing
    handler: deterministic
    asset_type: event
    severity: MINOR
    params: {case: snake_case}
    implementation: |
      Each key of schema.properties must be written in the case that the case param names.
      Tokens: {property} = its name, {wanted} = the name in that case.
    finding: "{name}: write the property {property} as {wanted}"
    examples:
      - {name: Order Completed, params: {case: snake_case}, after: {schema: {properties: {orderId: {}}}}, findings: 1}
      - {name: Order Completed, params: {case: snake_case}, after: {schema: {properties: {order_id: {}}}}, findings: 0}
