checks:
  - id: column_removed
    handler: deterministic
    asset_type: model
    severity: IMPORTANT
    category: break
    field: columns
    on: [modified, renamed]
    implementation: |
      A model, or a version of it, may not lose a column that its YAML lists or that another model selects.
      The SQL, the seed's header or an enforced contract tells whether it is lost. A private model may lose
      one that nothing selects. Token: {column} = the lost column.
    finding: "{name} loses the column {column}; queries that select it will fail"
    examples:
      - name: orders
        before: {}
        after: {}
        differences: [{id: column-removed, field: total, message: loses the column total, breaking: true}]
        findings: 1
      - name: orders
        before: {}
        after: {}
        differences: [{id: column-undocumented, field: total, message: no longer documents the column total, breaking: false}]
        findings: 0

  - id: column_undocumented
    handler: deterministic
    asset_type: model
    severity: MINOR
    category: advice
    on: [modified, renamed]
    implementation: |
      A column that a model still builds should stay in its YAML.
      Token: {what} = the change.
    finding: "{name} {what}, though nothing shows that the table lost it"
    examples:
      - name: orders
        before: {}
        after: {}
        differences: [{id: column-undocumented, field: total, message: no longer documents the column total, breaking: false}]
        findings: 1
      - name: orders
        before: {}
        after: {}
        differences: [{id: column-removed, field: total, message: loses the column total, breaking: true}]
        findings: 0

  - id: column_type_changed
    handler: deterministic
    asset_type: model
    severity: IMPORTANT
    category: convention
    on: [modified, renamed]
    implementation: |
      A column that had a data_type may not get another one. Letter case, a size in brackets and another
      name for the same type do not count. Tokens: {column}, {old} and {new}.
    finding: "{name}.{column} changes its type from {old} to {new}; add a column or a model version instead"
    examples:
      - name: orders
        before: {}
        after: {}
        differences: [{id: column-type-changed, field: id, message: changes its type from int to text, breaking: true}]
        findings: 1
      - name: orders
        before: {}
        after: {}
        differences: []
        findings: 0

  - id: broken_ref
    handler: deterministic
    asset_type: [model, source]
    severity: CRITICAL
    category: break
    on: [added, modified, renamed, moved]
    implementation: |
      Each call of ref or source must find a model, version, seed, snapshot or source table. One that found
      nothing before the change, or that an installed package may answer, is left alone. Token: {what} = the call.
    finding: "{name} {what}; dbt will not compile it"
    examples:
      - name: orders
        asset_type: model
        before: {}
        after: {}
        differences: [{id: reference-broken, message: "refers to stg_orders, which the change removes", breaking: true}]
        findings: 1
      - name: orders
        asset_type: model
        before: {}
        after: {}
        differences: []
        findings: 0

  - id: model_removed
    handler: deterministic
    asset_type: model
    severity: IMPORTANT
    category: break
    on: [removed, modified, renamed]
    implementation: |
      A public model, a model with a contract, or a version may go only after it was given a deprecation_date.
      Any other model must take its YAML with it.
      Token: {what} = what went.
    finding: "{what}; queries outside the project may still read it"
    examples:
      - name: orders
        before: {access: public}
        differences: [{id: model-removed, message: "orders is gone, and had no deprecation_date", breaking: true}]
        findings: 1
      - name: orders
        before: {access: public}
        differences: []
        findings: 0

  - id: data_test_removed
    handler: deterministic
    asset_type: [model, source]
    severity: IMPORTANT
    category: convention
    on: [modified, renamed]
    implementation: |
      A table, or a column that stays, may not lose a test. Tests are listed under tests or data_tests,
      each as a name or as a map whose key is the name; their arguments may change.
      A test may move between a model and its versions.
      Tokens: {place} = the table or table.column, {test} = the lost test.
    finding: "{place} loses its {test} test"
    examples:
      - {name: orders, asset_type: model, before: {columns: [{name: id, tests: [unique, not_null]}]}, after: {columns: [{name: id, tests: [not_null]}]}, findings: 1}
      - {name: orders, asset_type: model, before: {columns: [{name: id, tests: [unique]}]}, after: {columns: [{name: id, data_tests: [{unique: {severity: error}}]}]}, findings: 0}
      - {name: orders, asset_type: model, before: {columns: [{name: id, tests: [unique]}]}, after: {columns: [{name: id}], versions: [{v: 1, columns: [{name: id, tests: [unique]}]}]}, findings: 0}

  - id: column_listed_twice
    handler: deterministic
    asset_type: [model, source]
    severity: IMPORTANT
    category: convention
    implementation: |
      A table may list a column only once, whatever its letter case.
      Token: {column} = the repeated column, reported once.
    finding: "{name} lists the column {column} twice, so one description replaces the other; merge them"
    examples:
      - {name: orders, asset_type: model, after: {columns: [{name: id}, {name: total}, {name: ID}]}, findings: 1}
      - {name: orders, asset_type: model, after: {columns: [{name: id}, {name: order_id}]}, findings: 0}

  - id: table_description
    handler: deterministic
    asset_type: [model, source]
    severity: IMPORTANT
    category: convention
    field: description
    implementation: A model or source table needs a description that is not blank.
    finding: "{name} has no description; say what one row stands for"
    examples:
      - {name: orders, asset_type: model, after: {description: " "}, findings: 1}
      - {name: orders, asset_type: model, after: {description: "{{ doc('orders') }}"}, findings: 0}

  - id: column_description
    handler: deterministic
    asset_type: [model, source]
    severity: MINOR
    category: advice
    implementation: |
      Each column needs a description that is not blank.
      Token: {column} = the column's name.
    finding: "{name}.{column} has no description"
    examples:
      - {name: orders, asset_type: model, after: {columns: [{name: id}, {name: total, description: The amount paid.}]}, findings: 1}
      - {name: orders, asset_type: model, after: {columns: [{name: id, description: The order's key.}]}, findings: 0}

  - id: model_key_untested
    handler: deterministic
    asset_type: model
    severity: MINOR
    category: advice
    implementation: |
      A model that lists columns needs a test or constraint, on itself or on a column, whose name holds
      "unique" or "primary_key". Tests are under tests or data_tests, and constraints under constraints.
    finding: "{name} has no test that its key is unique"
    examples:
      - {name: orders, after: {columns: [{name: id, tests: [not_null]}]}, findings: 1}
      - {name: orders, after: {columns: [{name: id}], data_tests: [{dbt_utils.unique_combination_of_columns: {}}]}, findings: 0}
      - {name: orders, after: {columns: [{name: id, constraints: [{type: primary_key}]}]}, findings: 0}

  - id: dbt_name_casing
    handler: deterministic
    asset_type: model
    severity: MINOR
    category: advice
    implementation: |
      The names of a model and of its columns may hold only lower-case letters, digits and underscores.
      A column with quote: true is exempt. Token: {identifier} = the offending name.
    finding: "{name}: write {identifier} in lower case with underscores, since warehouses fold case differently"
    examples:
      - {name: Orders, after: {columns: [{name: orderId}]}, findings: 2}
      - {name: stg_shop__orders, after: {columns: [{name: _synced}, {name: Order Id, quote: true}]}, findings: 0}
