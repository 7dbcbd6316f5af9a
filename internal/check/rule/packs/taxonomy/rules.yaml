checks:
  - id: owner_directory_check
    handler: deterministic
    asset_type: [event, screen]
    severity: IMPORTANT
    field: owners
    watch: [employee_directory]
    implementation: |
      Each address in the owner fields must be in the directory, in any letter
      case. Emit one finding for each that is not.
    finding: "{name}.{owner_field}: {email} is not in the directory; name a current owner"
    params: {owner_fields: [owners], directory: employee_directory}
    examples:
      - name: Lead Added
        after: {owners: [left@example.com, growth@example.com]}
        reference: {employee_directory: [growth@example.com]}
        findings: 1
      - name: Lead Added
        after: {owners: [Growth@Example.com]}
        reference: {employee_directory: [growth@example.com]}
        findings: 0

  - id: missing_owner
    handler: deterministic
    asset_type: event
    severity: IMPORTANT
    field: owners
    implementation: At least one of the owner fields must name somebody.
    finding: "{name} has no owner; add one under {owner_fields}"
    params: {owner_fields: [owners]}
    examples:
      - {name: Lead Added, after: {owners: []}, findings: 1}
      - {name: Lead Added, after: {owners: growth@example.com}, findings: 0}

  - id: event_subject_action
    handler: deterministic
    asset_type: event
    severity: IMPORTANT
    field: name
    watch: [core_entities]
    implementation: |
      An event's name must follow [Subject] [Action]: a core entity, then a verb
      in the past tense, then anything. Verbs that do not end in "ed" are in the
      irregular_actions param.
    finding: "{name} does not follow [Subject] [Action]: {hint}"
    params:
      entities: core_entities
      irregular_actions: [begun, bought, built, chosen, done, drawn, found, given, held, hid, hidden, hit, kept, left, lost, made,
        met, paid, put, quit, read, reset, run, seen, sent, set, shown, sold, spent, split, taken, undone, unset, withdrawn, won, written]
    examples:
      - {name: Project Calendar Appointment Scheduled, after: {}, reference: &entities {core_entities: [Lead, Project, User, User Account]}, findings: 1}
      - {name: Invoice Paid, after: {}, reference: *entities, findings: 1}
      - {name: Project Feed, after: {}, reference: *entities, findings: 1}
      - {name: Project Shared with Customer, after: {}, reference: *entities, findings: 0}
      - {name: User Account Created, after: {}, reference: *entities, findings: 0}
      - {name: lead_won, after: {}, reference: *entities, findings: 0}

  - id: name_casing
    handler: deterministic
    asset_type: [event, attribute, screen]
    severity: IMPORTANT
    field: name
    implementation: A name, after the longest of the prefixes, must be in the style that the params give its type.
    finding: "{name} is not in {style}; call it {suggestion}"
    params:
      styles: {event: Title Case, attribute: snake_case, screen: Title Case}
      prefixes: []
    examples:
      - {name: leadAdded, after: {}, findings: 1}
      - {name: Lead Added to CRM, after: {}, findings: 0}
      - {name: userType, asset_type: attribute, after: {}, findings: 1}
      - {name: address_line_2, asset_type: attribute, after: {}, findings: 0}
      - {name: $page_view, asset_type: attribute, params: {prefixes: [$]}, after: {}, findings: 0}
      - {name: boat.sail_area.<key>, asset_type: attribute, params: {styles: {attribute: dot.case}}, after: {}, findings: 0}

  - id: name_prefix
    handler: deterministic
    asset_type: event
    severity: IMPORTANT
    category: convention
    on: [added, renamed]
    field: name
    implementation: A name must start with one of the prefixes, if there are any.
    finding: "{name} does not start as the others do; use one of {prefixes}"
    params: {prefixes: []}
    examples:
      - {name: lead_added, params: {prefixes: [crm_]}, after: {}, findings: 1}
      - {name: crm_lead_added, params: {prefixes: [crm_]}, after: {}, findings: 0}

  - id: name_conflict
    handler: deterministic
    asset_type: [event, attribute, screen]
    severity: CRITICAL
    field: name
    on: [added, renamed]
    implementation: |
      A name must differ from every other of its type by more than letter case
      and separators, which warehouses and code generators drop.
    finding: "{name} and {other} differ only in case or separators; reuse {other}, or choose another name"
    examples:
      - {name: Lead added, after: {}, assets: {event: {Lead Added: {}}}, findings: 1}
      - {name: Lead Added Again, after: {}, assets: {event: {Lead Added: {}}}, findings: 0}

  - id: near_duplicate_name
    handler: deterministic
    asset_type: [event, attribute, screen]
    severity: MINOR
    category: advice
    field: name
    on: [added, renamed]
    implementation: |
      Flag a name that differs from another of its type only by a plural, the
      order of its words, or one letter in one word.
    finding: "{name} is nearly {other} ({difference}); reuse it if they mean the same"
    examples:
      - {name: Projcet Started, after: {}, assets: &started {event: {Project Started: {}}}, findings: 1}
      - {name: Started Project, after: {}, assets: *started, findings: 1}
      - {name: Project Stopped, after: {}, assets: *started, findings: 0}
      - {name: address_line_2, asset_type: attribute, after: {}, assets: {attribute: {address_line_1: {}}}, findings: 0}

  - id: missing_description
    handler: deterministic
    asset_type: [event, attribute, screen]
    severity: IMPORTANT
    field: description
    implementation: |
      Flag a description that is missing, empty, a placeholder such as TODO, or
      only the asset's name again. Deprecated assets, and those in exempt, need none.
    finding: "{name}: the {description_field} {problem}; say what it means and when it applies"
    params: {description_field: description, exempt: []}
    examples:
      - {name: Lead Added, after: {}, findings: 1}
      - {name: Lead Added, after: {description: "TODO: ask"}, findings: 1}
      - {name: Lead Added, after: {description: Lead added.}, findings: 1}
      - {name: Task Added, after: {description: Todo list gains a task.}, findings: 0}

  - id: enum_overlap
    handler: deterministic
    asset_type: attribute
    severity: IMPORTANT
    category: advice
    field: values
    on: [added, modified]
    implementation: |
      Flag an enum with new values when at least the threshold share of them,
      and at least min_shared, are in another enum that is broader or the same.
      Name the one that shares the most. Deprecated enums do not count.
    finding: "{name} repeats the values of {other} ({hint}); reuse it, or inherit from it"
    params: {threshold: 0.6, min_shared: 3, values_field: values, deprecated_field: deprecated}
    examples:
      - name: invoice_currency
        after: {type: enum, values: [USD, CAD, GBP]}
        assets: &currency {attribute: {currency: {type: enum, values: [USD, CAD, EUR, NZD, GBP]}}}
        findings: 1
      - {name: payout_currency, after: {type: enum, values: [USD, CAD, GBP, JPY, CHF, MXN]}, assets: *currency, findings: 0}
      - {name: tax_currency, after: {type: enum, values: [USD, CAD]}, assets: *currency, findings: 0}
      - name: money
        after: {type: enum, values: [USD, CAD, GBP]}
        assets: {attribute: {currency: {type: enum, values: [USD, CAD, GBP], deprecated: true}}}
        findings: 0

  - id: enum_values
    handler: deterministic
    asset_type: attribute
    severity: IMPORTANT
    field: values
    implementation: |
      An enum must have values, and no two may differ only in letter case,
      spaces, hyphens or underscores.
    finding: "{name}: {problem}"
    params: {type_field: type, enum_type: enum, values_field: values}
    examples:
      - {name: user_type, after: {type: enum, values: [Home Owner, Visitor, home_owner]}, findings: 1}
      - {name: user_type, after: {type: enum}, findings: 1}
      - {name: language, after: {type: enum, values: [C, C++, C#]}, findings: 0}

  - id: enum_narrowed
    handler: deterministic
    asset_type: attribute
    severity: IMPORTANT
    category: break
    field: values
    on: [modified, renamed]
    implementation: |
      Flag an enum that loses values, inherited ones included. Stored data and
      released apps still use them.
    finding: "{name} loses {lost}, which stored data and released apps still use; keep the value and mark it deprecated"
    params: {values_field: values, parent_field: reference_attribute_id}
    examples:
      - {name: user_type, before: {values: [Visitor, Homeowner]}, after: {values: [Visitor]}, findings: 1}
      - {name: user_type, before: {values: [Visitor, Homeowner]}, after: {values: [Homeowner, Inspector, Visitor]}, findings: 0}
      - name: invoice_currency
        before: {type: enum, values: [USD, CAD]}
        after: {type: inherited, reference_attribute_id: currency}
        assets: *currency
        findings: 0

  - id: type_changed
    handler: deterministic
    asset_type: attribute
    severity: CRITICAL
    category: break
    field: type
    on: [modified, renamed]
    implementation: |
      Flag an attribute whose type changes, following inheritance to the type
      that it really has.
    finding: "{name} changes type from {old_type} to {new_type}, which breaks queries over stored data; add a new attribute instead"
    params: {type_field: type, parent_field: reference_attribute_id}
    examples:
      - {name: budget, before: {type: integer}, after: {type: string}, findings: 1}
      - name: rig
        before: {type: {members: [{value: sloop, brief: One mast}]}}
        after: {type: {members: [{value: sloop, brief: A single mast}]}}
        findings: 0
      - {name: rig, before: {type: {members: [{value: sloop}]}}, after: {type: int}, findings: 1}
      - name: invoice_currency
        before: {type: enum, values: [USD, CAD]}
        after: {type: inherited, reference_attribute_id: currency}
        assets: *currency
        findings: 0

  - id: breaking_change
    handler: deterministic
    asset_type: [event, attribute]
    severity: IMPORTANT
    category: break
    on: [added, modified, renamed]
    implementation: |
      Report each of the comparison's differences that is breaking or is in the also
      param, unless it is in the ignore param. Token: {difference} = its message.
    params: {also: [], ignore: []}
    finding: "{name}: {difference}, which breaks stored data or released apps; keep it compatible, or deprecate it first"
    examples:
      - name: Lead Added
        before: {fields: [{name: source, values: [web, app]}, {name: budget, type: int}]}
        after: {fields: [{name: source, values: [web]}, {name: budget, type: string}]}
        findings: 2
      - name: Lead Added
        before: {fields: [{name: source, description: Where from.}]}
        after: {fields: [{name: budget}, {name: source, description: Where it came from.}]}
        findings: 0

  - id: unresolved_reference
    handler: deterministic
    asset_type: [event, attribute]
    severity: CRITICAL
    category: break
    on: [added, modified, renamed, moved]
    implementation: Flag a $ref that the change leaves pointing at nothing.
    finding: "{name}: {mistake}"
    examples:
      - {name: Lead Added, after: {}, differences: [{id: reference-broken, message: it refers to lead.json}], findings: 1}
      - {name: Lead Added, after: {$ref: "#/$defs/lead", $defs: {lead: {}}}, findings: 0}

  - id: removed_without_deprecation
    handler: deterministic
    asset_type: [event, attribute, screen]
    severity: IMPORTANT
    category: break
    on: [removed, renamed]
    implementation: |
      Flag an asset that is removed or renamed, unless it was deprecated, keeps its old
      name in one of the alias fields, moves to another scope or type, or goes with its parent.
    finding: "{old_name} is {fate} without having been deprecated; mark it deprecated in one change, and remove it in a later one"
    params: {deprecated_fields: [], alias_fields: [alias, aliases, previous_names, renamed_from]}
    examples:
      - {name: Lead Added, before: {description: A lead is added.}, findings: 1}
      - {name: Lead Created, old_name: Lead Added, after: {}, findings: 1}
      - {name: Lead Created, old_name: Lead Added, before: {}, after: {aliases: [Lead Added]}, findings: 0}
      - {name: Lead Added, before: {status: deprecated}, findings: 0}

  - id: broken_reference
    handler: deterministic
    asset_type: [event, screen]
    severity: CRITICAL
    category: break
    implementation: |
      Each name in a field that the links param lists must be an asset of the
      type that it links to.
    finding: "{name}.{field}: there is no {target_type} {target}; {hint}"
    params:
      links:
        - &event_attributes {from: event, field: attributes, to: attribute}
        - &event_screens {from: event, field: screens, to: screen}
        - &screen_attributes {from: screen, field: attributes, to: attribute}
    examples:
      - {name: Lead Added, after: {attributes: [currency, curency]}, assets: *currency, findings: 1}
      - {name: Lead Added, after: {attributes: {currency: {required: true}}}, assets: *currency, findings: 0}

  - id: broken_inheritance
    handler: deterministic
    asset_type: attribute
    severity: CRITICAL
    category: break
    field: reference_attribute_id
    implementation: |
      An inherited attribute must name a parent that exists, and its parents
      must not lead back to it.
    finding: "{name} {problem}; {hint}"
    params: {type_field: type, inherited_type: inherited, parent_field: reference_attribute_id}
    examples:
      - {name: invoice_currency, after: {type: inherited, reference_attribute_id: curency}, assets: *currency, findings: 1}
      - {name: invoice_currency, after: {type: inherited}, assets: *currency, findings: 1}
      - {name: a, after: {type: inherited, reference_attribute_id: b}, assets: {attribute: {b: {reference_attribute_id: a}}}, findings: 1}
      - {name: invoice_currency, after: {type: inherited, reference_attribute_id: currency}, assets: *currency, findings: 0}

  - id: removed_in_use
    handler: deterministic
    asset_type: [attribute, screen]
    severity: CRITICAL
    category: break
    on: [removed, renamed]
    implementation: |
      Flag an asset that is removed or renamed while a field in the links param
      still names it.
    finding: "{old_name} is {fate}, but is still used by {hint}; update those first"
    params:
      links:
        - *event_attributes
        - *event_screens
        - *screen_attributes
        - {from: attribute, field: reference_attribute_id, to: attribute}
    examples:
      - {name: currency, before: {}, assets: &users {event: {Lead Added: {attributes: [currency]}}, screen: {}, attribute: {}}, findings: 1}
      - {name: money, old_name: currency, after: {}, assets: *users, findings: 1}
      - {name: currency_code, before: {}, assets: *users, findings: 0}

  - id: undeclared_personal_data
    handler: deterministic
    asset_type: attribute
    severity: CRITICAL
    implementation: |
      An attribute whose name ends in one of the personal terms must say, true
      or false, whether it is personal data. Booleans and enums are exempt.
    finding: "{name} looks like personal data ({term}); set {declaration_field} to true or false"
    params:
      declaration_field: pii
      type_field: type
      exempt_types: [boolean, bool, enum, inherited]
      terms: [email, email address, phone, phone number, first name, last name, full name, surname, user name, username,
        street address, home address, billing address, shipping address, postal code, postcode, zip code, ip, ip address,
        latitude, longitude, birth date, birthdate, birthday, date of birth, ssn, social security number, passport number,
        tax id, card number, iban, password, device id, advertising id, idfa]
    examples:
      - {name: contact_email, after: {type: string}, findings: 1}
      - {name: contact_email, after: {type: string, pii: true}, findings: 0}
      - {name: email_template, after: {type: string}, findings: 0}
      - {name: has_phone, after: {type: boolean}, findings: 0}

  - id: attribute_description_mismatch
    handler: ai
    asset_type: attribute
    severity: IMPORTANT
    field: description
    trigger: |
      The name is generic, such as "status" or "source", yet the description
      ties the attribute to one feature, flow or product that the name does not
      mention, so that reusing it elsewhere would mislead. A name that carries
      its context, or a description as general as its name, is fine.
    finding: '{name} has a generic name but a specific description ("{quote}"); qualify the name, or generalise the description'
    examples:
      - {name: status, after: {type: string, description: The stage that an invoice has reached in the payments checkout.}, findings: 1}
      - {name: invoice_status, after: {type: string, description: The stage that an invoice has reached in the payments checkout.}, findings: 0}

  - id: event_meaning_conflict
    handler: ai
    asset_type: event
    severity: IMPORTANT
    field: name
    on: [added, renamed]
    reference: [events]
    trigger: |
      Another event, in the events list or among the assets, records the same
      action on the same subject in other words, such as "Lead Created" beside
      "Lead Added". Give that event as the match. A different subject, or an
      earlier or later step of the same flow, is no conflict.
    finding: "{name} seems to mean the same as {match}; reuse that event, or make the difference clear in the name"
    examples:
      - {name: Project Begun, after: {description: A user starts a project.}, reference: &events {events: [Lead Added, Project Started]}, findings: 1}
      - {name: Project Completed, after: {description: A user finishes a project.}, reference: *events, findings: 0}
