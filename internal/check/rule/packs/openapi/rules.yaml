checks:
  - id: operation_removed
    handler: deterministic
    asset_type: operation
    severity: IMPORTANT
    category: break
    on: [removed, renamed]
    implementation: |
      An operation may be removed, or given another method or path, only after it was marked deprecated.
      It must also be past its x-sunset date, if it has one. Renaming a {placeholder} in the path changes
      nothing for clients, and nor does moving the operation to another file. Token: {operation} = the old name.
    finding: "{operation} is gone, which breaks its clients; mark it deprecated in an earlier release"
    examples:
      - name: get /pets
        before: {summary: List pets}
        differences: [{id: operation-removed, message: "get /pets is gone, and was not deprecated", breaking: true}]
        findings: 1
      - name: get /pets
        before: {summary: List pets}
        differences: []
        findings: 0

  - id: input_now_required
    handler: deterministic
    asset_type: operation
    severity: IMPORTANT
    category: break
    on: [modified]
    implementation: |
      An existing operation may not start to require a query, header or cookie parameter, or a request body.
      Token: {input} = what is now required.
    finding: "{name} now requires {input}, which existing clients do not send; make it optional"
    examples:
      - name: get /pets
        before: {}
        after: {}
        differences: [{id: input-required, message: now requires the query parameter limit, breaking: true}]
        findings: 1
      - name: get /pets
        before: {}
        after: {}
        differences: [{id: schema-changed, message: removed the request property tag, breaking: true}]
        findings: 0

  - id: breaking_schema_change
    handler: deterministic
    asset_type: [schema, operation]
    severity: IMPORTANT
    category: break
    on: [modified]
    implementation: |
      A request may not accept less than it did, and a response may not lose a property or change its type.
      A property that was deprecated may go. Tokens: {place} = the schema or operation, {what} = the change.
    finding: "{place}: {what}, which breaks clients that rely on it"
    examples:
      - name: Pet
        asset_type: schema
        before: {}
        after: {}
        differences: [{id: schema-changed, message: removed the request property tag, breaking: true}]
        findings: 1
      - name: Pet
        asset_type: schema
        before: {}
        after: {}
        differences: [{id: schema-changed, message: changed the pattern of the request property tag, breaking: false}]
        findings: 0

  - id: breaking_operation_change
    handler: deterministic
    asset_type: [operation, schema]
    severity: IMPORTANT
    category: break
    on: [modified]
    implementation: |
      An operation may not lose a parameter, a media type, a successful status or a required header, ask for
      other credentials, or bring its sunset forward.
      Tokens: {place} = the schema or operation, {what} = the change.
    finding: "{place}: {what}, which breaks clients that rely on it"
    examples:
      - name: get /pets
        asset_type: operation
        before: {}
        after: {}
        differences: [{id: operation-changed, message: removed the success response with the status 200, breaking: true}]
        findings: 1
      - name: get /pets
        asset_type: operation
        before: {}
        after: {}
        differences: [{id: schema-changed, message: removed the request property tag, breaking: true}]
        findings: 0

  - id: response_widened
    handler: deterministic
    asset_type: [schema, operation]
    severity: IMPORTANT
    category: convention
    on: [modified]
    implementation: |
      A response may not allow more values than it did: a new alternative, or a wider limit.
      That breaks only the clients which validate responses.
      Tokens: {place} = the schema or operation, {what} = the change.
    finding: "{place}: {what}; clients that validate responses will reject it"
    examples:
      - name: Pet
        asset_type: schema
        before: {}
        after: {}
        differences: [{id: response-widened, message: added Bird to the response body oneOf list, breaking: true}]
        findings: 1
      - name: Pet
        asset_type: schema
        before: {}
        after: {}
        differences: [{id: response-widened, message: added the new bird enum value to the kind response property, breaking: false}]
        findings: 0
      - name: Pet
        asset_type: schema
        before: {}
        after: {}
        differences: [{id: schema-changed, message: removed the request property tag, breaking: true}]
        findings: 0

  - id: possibly_breaking_change
    handler: deterministic
    asset_type: [schema, operation]
    severity: MINOR
    category: advice
    on: [modified]
    implementation: |
      Tell of a change that may break some clients, such as a new enum value in a response, another pattern or a change to a schema that no operation uses.
      Tokens: {place} = the schema or operation, {what} = the change.
    finding: "{place}: {what}; check that no client relies on it"
    examples:
      - name: Pet
        asset_type: schema
        before: {}
        after: {}
        differences: [{id: schema-changed, message: changed the pattern of the request property tag, breaking: false}]
        findings: 1
      - name: Pet
        asset_type: schema
        before: {}
        after: {}
        differences: [{id: schema-changed, message: removed the request property tag, breaking: true}]
        findings: 0

  - id: broken_schema_reference
    handler: deterministic
    asset_type: [operation, schema]
    severity: CRITICAL
    category: break
    watch: [schema]
    implementation: |
      Every $ref to a schema must name one that exists, in the same file or in another.
      Token: {target} = the missing schema, reported once.
    finding: "{name} refers to the schema {target}, which does not exist"
    examples:
      - {name: Pets, asset_type: schema, after: {items: {$ref: "#/components/schemas/Pett"}}, assets: {schema: {Pet: {}}}, findings: 1}
      - {name: Pets, asset_type: schema, after: {items: {$ref: "#/components/schemas/Pet/properties/id"}}, assets: {schema: {Pet: {}}}, findings: 0}

  - id: required_property_undefined
    handler: deterministic
    asset_type: schema
    severity: IMPORTANT
    category: convention
    field: required
    implementation: |
      Each name in a schema's required list must be among its properties. Skip a schema that has no
      properties, or that has allOf, anyOf, oneOf, $ref or patternProperties.
      Token: {property} = the name that is not defined.
    finding: "{name} requires {property}, which is not among its properties"
    examples:
      - {name: Pet, after: {required: [id, nme], properties: {id: {}, name: {}}}, findings: 1}
      - {name: Pet, after: {required: [id], properties: {name: {}}, allOf: [{properties: {id: {}}}]}, findings: 0}

  - id: path_parameter_mismatch
    handler: deterministic
    asset_type: path
    severity: IMPORTANT
    category: convention
    implementation: |
      Each operation of a path must declare, itself or through the path's own parameters, exactly the
      path parameters that stand in braces in the path's name. A parameter given by $ref may be any of them.
      Tokens: {method} = the operation, {problem} = what is wrong.
    finding: "{method} {name} {problem}"
    examples:
      - {name: "/pets/{id}", after: {get: {parameters: [{name: pet_id, in: path}]}}, findings: 2}
      - {name: "/pets/{id}", after: {parameters: [{name: id, in: path}], get: {summary: Get a pet}}, findings: 0}

  - id: operation_id_unique
    handler: deterministic
    asset_type: operation
    severity: IMPORTANT
    category: convention
    field: operationId
    implementation: |
      No two operations may have the same operationId.
      Token: {other} = another operation that has it.
    finding: "{name} shares the operationId {operationId} with {other}; generated clients need one each"
    examples:
      - {name: get /cats, after: {operationId: listPets}, assets: {operation: {get /pets: {operationId: listPets}}}, findings: 1}
      - {name: get /cats, after: {operationId: listCats}, assets: {operation: {get /pets: {operationId: listPets}}}, findings: 0}

  - id: operation_incomplete
    handler: deterministic
    asset_type: operation
    severity: MINOR
    category: advice
    implementation: |
      An operation needs an operationId, a summary or description, and a response whose code is 1xx, 2xx, 3xx or default.
      Token: {missing} = what it lacks, one finding each.
    finding: "{name} has no {missing}"
    examples:
      - {name: get /pets, after: {summary: " ", responses: {"404": {}}}, findings: 3}
      - {name: get /pets, after: {operationId: listPets, description: Lists pets., responses: {"200": {}}}, findings: 0}

  - id: parameter_description
    handler: deterministic
    asset_type: operation
    severity: MINOR
    category: advice
    implementation: |
      Each parameter of an operation needs a description, its own or its schema's, unless it is given by $ref.
      Token: {parameter} = its name.
    finding: "{name}: the parameter {parameter} has no description"
    examples:
      - {name: get /pets, after: {parameters: [{name: limit, in: query}]}, findings: 1}
      - {name: get /pets, after: {parameters: [{name: limit, in: query, description: The page size.}, {$ref: "#/components/parameters/After"}]}, findings: 0}
