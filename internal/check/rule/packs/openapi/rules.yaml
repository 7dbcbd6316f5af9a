checks:
  - id: operation_removed
    handler: deterministic
    asset_type: operation
    severity: IMPORTANT
    on: [removed, renamed]
    implementation: |
      An operation may be removed, or given another method or path, only after it was marked deprecated.
      Renaming a {placeholder} in the path changes nothing for clients, and is allowed.
      Token: {operation} = the old name.
    finding: "{operation} is gone, which breaks its clients; mark it deprecated in an earlier release"
    examples:
      - {name: get /pets, change: removed, before: {summary: List pets}, assets: {operation: {}}, findings: 1}
      - {name: get /pets, change: removed, before: {summary: List pets, deprecated: true}, assets: {operation: {}}, findings: 0}
      - {name: get /animals, old_name: get /pets, change: renamed, before: {summary: List}, after: {summary: List}, assets: {operation: {}}, findings: 1}
      - {name: "get /pets/{pet_id}", old_name: "get /pets/{id}", change: renamed, before: {summary: Get}, after: {summary: Get}, assets: {operation: {}}, findings: 0}

  - id: input_now_required
    handler: deterministic
    asset_type: operation
    severity: IMPORTANT
    on: [modified]
    implementation: |
      An existing operation may not start to require a query, header or cookie parameter, or a request body.
      Token: {input} = what is now required.
    finding: "{name} now requires {input}, which existing clients do not send; make it optional"
    examples:
      - name: get /pets
        before: {parameters: [{name: limit, in: query}]}
        after: {parameters: [{name: limit, in: query, required: true}], requestBody: {required: true}}
        findings: 2
      - name: get /pets
        before: {parameters: [{name: kind, in: query, required: true}]}
        after: {parameters: [{name: limit, in: query}, {name: kind, in: query, required: true}]}
        findings: 0

  - id: breaking_schema_change
    handler: deterministic
    asset_type: schema
    severity: IMPORTANT
    on: [modified]
    implementation: |
      At any depth, a schema may not lose a property that was not deprecated, lose a type, or lose an enum value.
      Look through allOf, anyOf, oneOf and $ref, so that moving a definition is no change.
      Tokens: {place} = the dotted path from the schema's name, {what} = what it lost.
    finding: "{place} {what}, which breaks clients that rely on it"
    examples:
      - name: Pet
        before: {properties: {id: {type: integer}, tag: {type: string}, kind: {type: string, enum: [cat, dog]}}}
        after: {properties: {id: {type: string}, kind: {type: string, enum: [cat]}}}
        findings: 3
      - name: Pet
        before: {properties: {tag: {type: string}, old: {deprecated: true}, kind: {type: string, enum: [cat]}}}
        after: {properties: {tag: {anyOf: [{type: string}, {type: "null"}]}, kind: {$ref: "#/components/schemas/Kind"}}}
        assets: {schema: {Kind: {type: string, enum: [cat, dog]}}}
        findings: 0

  - id: broken_schema_reference
    handler: deterministic
    asset_type: [operation, schema]
    severity: CRITICAL
    watch: [schema]
    implementation: |
      Every $ref that starts with #/components/schemas/ or #/definitions/ must name a schema that exists.
      Token: {target} = the missing schema, reported once.
    finding: "{name} refers to the schema {target}, which does not exist"
    examples:
      - {name: Pets, asset_type: schema, after: {items: {$ref: "#/components/schemas/Pett"}}, assets: {schema: {Pet: {}}}, findings: 1}
      - {name: Pets, asset_type: schema, after: {items: {$ref: "#/components/schemas/Pet/properties/id"}}, assets: {schema: {Pet: {}}}, findings: 0}

  - id: required_property_undefined
    handler: deterministic
    asset_type: schema
    severity: IMPORTANT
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
    implementation: |
      Each parameter of an operation needs a description, its own or its schema's, unless it is given by $ref.
      Token: {parameter} = its name.
    finding: "{name}: the parameter {parameter} has no description"
    examples:
      - {name: get /pets, after: {parameters: [{name: limit, in: query}]}, findings: 1}
      - {name: get /pets, after: {parameters: [{name: limit, in: query, description: The page size.}, {$ref: "#/components/parameters/After"}]}, findings: 0}
