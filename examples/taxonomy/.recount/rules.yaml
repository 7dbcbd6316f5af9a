checks:
  - use: taxonomy/owner_directory_check
  - use: taxonomy/missing_owner
  - use: taxonomy/event_subject_action
  - use: taxonomy/name_casing
  - use: taxonomy/name_conflict
  - use: taxonomy/near_duplicate_name
  - use: taxonomy/missing_description
  - use: taxonomy/enum_overlap
  - use: taxonomy/enum_values
  - use: taxonomy/enum_narrowed
  - use: taxonomy/type_changed
  - use: taxonomy/broken_reference
  - use: taxonomy/broken_inheritance
  - use: taxonomy/removed_in_use
  - use: taxonomy/undeclared_personal_data

  # A model judges these two. They only report, so that the gate needs none.
  - {use: taxonomy/attribute_description_mismatch, gate: false}
  - {use: taxonomy/event_meaning_conflict, gate: false}

  # A rule of this project's own. Its script is compiled/sunset_passed.star.
  - id: sunset_passed
    handler: deterministic
    asset_type: event
    severity: MINOR
    field: sunset
    implementation: An event with a sunset date in the past should be removed.
    finding: "{name} was due to be removed on {sunset}; remove it, or set a later date"
    examples:
      - {name: Lead Scored, after: {sunset: 2001-01-31}, findings: 1}
      - {name: Lead Scored, after: {sunset: 2999-01-31}, findings: 0}
