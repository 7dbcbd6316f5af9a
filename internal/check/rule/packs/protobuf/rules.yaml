checks:
  - id: proto_field_removed
    handler: deterministic
    asset_type: proto_message
    severity: IMPORTANT
    category: break
    on: [modified, renamed]
    implementation: |
      A field may be removed only if its number is reserved, and a required one not at all.
      Token: {what} = the change.
    finding: "{name}: {what}"
    params: &unstable
      # The full names, in packages such as shop.v1alpha2, that promise no compatibility.
      unstable: '\.v\d+(alpha|development|experimental|unstable|test)\w*\.'
    examples:
      - name: shop.v1alpha2.Order
        before: {}
        after: {}
        differences: [{id: field-removed}]
        findings: 0
      - name: shop.Cart
        before: {}
        after: {}
        differences: [{id: field-removed, message: "the field total is gone, and its number 2 is not reserved", breaking: true}]
        findings: 1
      - name: shop.Cart
        before: {}
        after: {}
        differences: []
        findings: 0

  - id: proto_field_changed
    handler: deterministic
    asset_type: proto_message
    severity: IMPORTANT
    category: break
    on: [modified, renamed]
    implementation: |
      A field may not change its number, its type or how often it occurs, or join other fields in a oneof.
      A new field may not be required.
      Token: {what} = the change.
    finding: "{name}: {what}, so old and new programs will misread each other; add a new field instead"
    params: *unstable
    examples:
      - name: shop.Cart
        before: {}
        after: {}
        differences: [{id: field-changed, message: the field total changes its number from 2 to 7, breaking: true}]
        findings: 1
      - name: shop.Cart
        before: {}
        after: {}
        differences: []
        findings: 0

  - id: proto_number_reused
    handler: deterministic
    asset_type: [proto_message, proto_enum]
    severity: IMPORTANT
    category: break
    on: [modified, renamed]
    implementation: |
      A number that was reserved, or that a field of another type had, may not be used again.
      Token: {what} = the change.
    finding: "{name}: {what}; old data would be misread, so take a new number"
    params: *unstable
    examples:
      - name: shop.Cart
        asset_type: proto_message
        before: {}
        after: {}
        differences: [{id: number-reused, message: "the field note takes the number 2, which was reserved", breaking: true}]
        findings: 1
      - name: shop.Cart
        asset_type: proto_message
        before: {}
        after: {}
        differences: []
        findings: 0

  - id: proto_enum_value_changed
    handler: deterministic
    asset_type: proto_enum
    severity: IMPORTANT
    category: break
    on: [modified, renamed]
    implementation: |
      An enum value may not change its number, and may be removed only if its number is reserved.
      Token: {what} = the change.
    finding: "{name}: {what}"
    params: *unstable
    examples:
      - name: shop.State
        before: {}
        after: {}
        differences: [{id: enum-value-changed, message: the value PAID changes its number from 1 to 2, breaking: true}]
        findings: 1
      - name: shop.State
        before: {}
        after: {}
        differences: []
        findings: 0

  - id: proto_method_changed
    handler: deterministic
    asset_type: proto_service
    severity: IMPORTANT
    category: break
    on: [modified, renamed]
    implementation: |
      A method may go only after it was deprecated, and may not change what it takes, returns or streams.
      Token: {what} = the change.
    finding: "{name}: {what}, which breaks its clients"
    params: *unstable
    examples:
      - name: shop.Carts
        before: {}
        after: {}
        differences: [{id: method-changed, message: the response of List becomes a stream, breaking: true}]
        findings: 1
      - name: shop.Carts
        before: {}
        after: {}
        differences: []
        findings: 0

  - id: proto_definition_removed
    handler: deterministic
    asset_type: [proto_message, proto_enum, proto_service]
    severity: IMPORTANT
    category: break
    on: [removed, renamed]
    implementation: |
      A message, enum or service may go only after it was deprecated, or with the fields and methods that name it.
      To move it to another file of its package is no removal.
      Token: {what} = the change.
    finding: "{what}"
    params: *unstable
    examples:
      - name: shop.Cart
        asset_type: proto_message
        before: {}
        differences: [{id: definition-removed, message: "the message shop.Cart is gone, and was not deprecated", breaking: true}]
        findings: 1
      - name: shop.Cart
        asset_type: proto_message
        before: {}
        differences: []
        findings: 0

  - id: proto_renamed
    handler: deterministic
    asset_type: [proto_message, proto_enum, proto_service]
    severity: IMPORTANT
    category: convention
    on: [modified, renamed]
    implementation: |
      A field, an enum value, the type of one or a package of generated code may not be renamed. The binary
      encoding stays the same, but JSON or generated code does not.
      Token: {what} = the change.
    finding: "{name}: {what}, which breaks JSON and code that uses the old name"
    params: *unstable
    examples:
      - name: shop.Cart
        asset_type: proto_message
        before: {}
        after: {}
        differences: [{id: renamed, message: the field total is renamed to sum, breaking: false}]
        findings: 1
      - name: shop.Cart
        asset_type: proto_message
        before: {}
        after: {}
        differences: []
        findings: 0

  - id: proto_number_conflict
    handler: deterministic
    asset_type: [proto_message, proto_enum]
    severity: CRITICAL
    category: break
    implementation: |
      No two fields of a message may share a number, and no field or value may have a reserved number or name.
      Token: {what} = the conflict.
    finding: "{name}: {what}, so the file does not compile"
    examples:
      - name: shop.Cart
        asset_type: proto_message
        after: {fields: [{name: id, number: 1}, {name: note, number: 1}, {name: total, number: 3}], reserved: [[2, 4]]}
        findings: 2
      - name: shop.State
        asset_type: proto_enum
        after: {values: [{name: PAID, number: 1}, {name: SETTLED, number: 1}], reserved: [[2, 4]]}
        findings: 0
