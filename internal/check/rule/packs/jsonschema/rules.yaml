checks:
  - id: incompatible_schema
    handler: deterministic
    asset_type: json_schema
    severity: IMPORTANT
    category: break
    on: [added, modified, renamed]
    implementation: |
      Report each of the comparison's differences that is breaking or is in the also
      param, unless it is in the ignore param. Token: {difference} = its message.
    params: {also: [], ignore: []}
    finding: "{name}: {difference}, which breaks data or code that follows the schema; keep it compatible, or add a major version"
    examples:
      - name: schemas/boat.json
        before: {properties: {hull: {properties: {length: {type: number}, color: {}}}}}
        after: {properties: {hull: {properties: {length: {type: string}}}}}
        findings: 2
      - name: schemas/boat.json
        before: {properties: {rig: {enum: [sloop, ketch]}}}
        after: {properties: {rig: {oneOf: [{const: sloop, description: One mast}, {const: ketch}]}, flag: {}}}
        findings: 0
      - name: schemas/boat.json
        params: {also: [property-optional]}
        before: {properties: {rig: {}}, required: [rig]}
        after: {properties: {rig: {}}}
        findings: 1

  - id: schema_removed
    handler: deterministic
    asset_type: json_schema
    severity: IMPORTANT
    category: break
    on: [removed, renamed]
    implementation: |
      Flag a schema that is removed or gets another name, unless it was deprecated, only
      moves, keeps its $id, or was a part of other schemas.
    finding: "{old_name} is {fate} without having been deprecated; mark it deprecated in one change, and remove it in a later one"
    examples:
      - {name: schemas/boat.json, before: {type: object}, findings: 1}
      - {name: schemas/boat.json, before: {type: object, deprecated: true}, findings: 0}

  - id: schema_reference_broken
    handler: deterministic
    asset_type: json_schema
    severity: CRITICAL
    category: break
    on: [added, modified, renamed, moved]
    implementation: Flag a $ref that the change leaves pointing at nothing.
    finding: "{name}: {mistake}"
    examples:
      - {name: schemas/boat.json, after: {}, differences: [{id: reference-broken, message: it refers to hul.json}], findings: 1}
      - {name: schemas/boat.json, after: {$ref: "#/$defs/hull", $defs: {hull: {}}}, findings: 0}

  - id: schema_mistake
    handler: deterministic
    asset_type: json_schema
    severity: IMPORTANT
    category: break
    implementation: |
      Flag a required name that is not among the properties, an unknown type, a misspelt
      keyword, bounds that allow nothing, and an enum value that is repeated or of another type.
    finding: "{name}: {mistake}"
    examples:
      - {name: schemas/boat.json, after: {type: object, properties: {rig: {type: strng}}, required: [rigg]}, findings: 2}
      - {name: schemas/boat.json, after: {type: object, properties: {}, required: [rig], allOf: [{properties: {rig: {}}}]}, findings: 0}

  - id: schema_identity
    handler: deterministic
    asset_type: json_schema
    severity: IMPORTANT
    category: convention
    implementation: |
      Flag a schema that claims to be another: by its $id, by an Iglu self that is not its
      path, or by a constant that names another schema and that the other has too.
    finding: "{name} {problem}; give it its own"
    examples:
      - name: com.example/boat/jsonschema/1-0-1
        path: com.example/boat/jsonschema/1-0-1
        after: {self: {vendor: com.example, name: boat, format: jsonschema, version: 1-0-0}}
        findings: 1
      - name: schemas/Sold.json
        after: {$id: moored, properties: {event: {const: Moored}}}
        assets: &moored {json_schema: {schemas/Moored.json: {$id: moored, properties: {event: {const: Moored}}}}}
        findings: 2
      - {name: schemas/Sold.json, after: {$id: sold, properties: {event: {const: Sold}}}, assets: *moored, findings: 0}

  - id: schema_name_conflict
    handler: deterministic
    asset_type: json_schema
    severity: IMPORTANT
    category: convention
    on: [added, renamed]
    implementation: A schema's path must differ from every other by more than letter case and separators.
    finding: "{name} and {other} differ only in case or separators; reuse {other}, or choose another name"
    examples:
      - {name: schemas/moored.json, after: {}, assets: *moored, findings: 1}
      - {name: schemas/Sold.json, after: {}, assets: *moored, findings: 0}

  - id: schema_description
    handler: deterministic
    asset_type: json_schema
    severity: IMPORTANT
    category: convention
    field: description
    implementation: A schema needs a description.
    finding: "{name} has no description; say what it stands for and when it is sent"
    examples:
      - {name: schemas/boat.json, after: {type: object}, findings: 1}
      - {name: schemas/boat.json, after: {description: A boat in the harbour.}, findings: 0}

  - id: property_description
    handler: deterministic
    asset_type: json_schema
    severity: IMPORTANT
    category: convention
    implementation: Each property needs a description, unless it is a constant or a reference.
    finding: "{name}: {property} has no description"
    examples:
      - {name: schemas/boat.json, after: {properties: {hull: {properties: {length: {}}}}}, findings: 2}
      - {name: schemas/boat.json, after: {properties: {event: {enum: [Moored]}, rig: {description: The sails.}}}, findings: 0}

  - id: property_casing
    handler: deterministic
    asset_type: json_schema
    severity: IMPORTANT
    category: convention
    implementation: Each property's name, after the longest of the prefixes, must be in the case that the case param names.
    params: {case: snake_case, prefixes: []}
    finding: "{name}: write the property {property} as {wanted}"
    examples:
      - {name: schemas/boat.json, after: {properties: {sailArea: {}}}, findings: 1}
      - {name: schemas/boat.json, params: {prefixes: [$]}, after: {properties: {$sail_area: {}}}, findings: 0}

  - id: property_name_conflict
    handler: deterministic
    asset_type: json_schema
    severity: IMPORTANT
    category: convention
    implementation: Two properties of one object must differ by more than letter case and separators.
    finding: "{name}: {property} and {other} differ only in case or separators; keep one"
    examples:
      - {name: schemas/boat.json, after: {properties: {sailArea: {}, sail_area: {}}}, findings: 1}
      - {name: schemas/boat.json, after: {properties: {_id: {}, id: {}}}, findings: 0}
