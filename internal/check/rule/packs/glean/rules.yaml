checks:
  - id: glean_required_fields
    handler: deterministic
    asset_type: [metric, ping]
    severity: IMPORTANT
    implementation: |
      Every metric and ping needs a description, bugs, data_reviews and notification_emails, and a metric
      also a type and expires. An empty value counts as missing. Token: {missing} = the field.
    finding: "{name} has no {missing}"
    examples:
      - {name: app.starts, asset_type: metric, after: {type: counter, description: Starts., bugs: [], data_reviews: [x], notification_emails: [x]}, findings: 2}
      - {name: usage, asset_type: ping, after: {description: Daily use., bugs: [x], data_reviews: [x], notification_emails: [x]}, findings: 0}

  - id: data_review_link
    handler: deterministic
    asset_type: [metric, ping]
    severity: IMPORTANT
    field: data_reviews
    implementation: |
      Each entry of data_reviews must be an http or https link, not a placeholder.
      Token: {review} = the entry.
    finding: '{name}: the data review "{review}" is not a link; add the link once the review is granted'
    examples:
      - {name: app.starts, asset_type: metric, after: {data_reviews: [TODO, "https://example.com/1#c3"]}, findings: 1}
      - {name: app.starts, asset_type: metric, after: {data_reviews: ["https://example.com/1#c3"]}, findings: 0}

  - id: collection_widened
    handler: deterministic
    asset_type: [metric, ping]
    severity: IMPORTANT
    field: data_reviews
    on: [modified, renamed]
    implementation: |
      A change that raises the highest data_sensitivity (technical, interaction, stored_content or
      web_activity, highly_sensitive), makes an expiring metric permanent, or turns include_client_id on,
      must add an entry to data_reviews. Token: {what} = how the collection grew.
    finding: "{name} {what} with no new data review"
    examples:
      - name: app.starts
        asset_type: metric
        before: {data_sensitivity: [technical], expires: 2030-01-01, data_reviews: [a]}
        after: {data_sensitivity: [technical, interaction], expires: never, data_reviews: [a]}
        findings: 2
      - name: app.starts
        asset_type: metric
        before: {data_sensitivity: [technical], data_reviews: [a]}
        after: {data_sensitivity: [interaction], data_reviews: [a, b]}
        findings: 0

  - id: metric_type_changed
    handler: deterministic
    asset_type: metric
    severity: IMPORTANT
    category: break
    on: [modified]
    implementation: |
      A metric that had a type, time_unit or memory_unit must keep it.
      Tokens: {field}, {old} and {new}.
    finding: "{name} changes its {field} from {old} to {new}, so old and new data will not compare; add a new metric"
    examples:
      - {name: app.starts, before: {type: counter}, after: {type: quantity}, findings: 1}
      - {name: app.load, before: {type: timespan}, after: {type: timespan, time_unit: millisecond}, findings: 0}

  - id: unknown_ping
    handler: deterministic
    asset_type: metric
    severity: IMPORTANT
    field: send_in_pings
    watch: [pings]
    params:
      built_in: [default, all-pings, baseline, metrics, events, health, deletion-request, glean_client_info, glean_internal_info]
    implementation: |
      Each entry of send_in_pings must be in the pings list or among the built_in param.
      Token: {ping} = the entry.
    finding: "{name} is sent in the ping {ping}, which is not defined, so its data goes nowhere"
    examples:
      - {name: app.starts, after: {send_in_pings: [usge]}, reference: {pings: [usage]}, findings: 1}
      - {name: app.starts, after: {send_in_pings: [usage, baseline]}, reference: {pings: [usage]}, findings: 0}

  - id: metric_expired
    handler: deterministic
    asset_type: metric
    severity: IMPORTANT
    field: expires
    implementation: A metric whose expires is a date (YYYY-MM-DD) before today records nothing. Skip disabled metrics.
    finding: "{name} expired on {expires} and records nothing; renew or remove it"
    examples:
      - {name: app.starts, after: {expires: 2001-01-01}, findings: 1}
      - {name: app.starts, after: {expires: 2001-01-01, disabled: true}, findings: 0}
      - {name: app.starts, after: {expires: 120}, findings: 0}

  - id: notification_email_typo
    handler: deterministic
    asset_type: metric
    severity: IMPORTANT
    field: notification_emails
    implementation: |
      Flag an address in notification_emails when more metrics use the same address with another of the
      endings .com, .org and .net. Tokens: {email} = the address, {usual} = the more common one.
    finding: "{name} notifies {email}, where most metrics have {usual}"
    examples:
      - name: app.starts
        after: {notification_emails: [data@example.org]}
        assets: {metric: {app.stops: {notification_emails: [data@example.com]}, app.errors: {notification_emails: [data@example.com]}}}
        findings: 1
      - name: app.starts
        after: {notification_emails: [data@example.com]}
        assets: {metric: {app.stops: {notification_emails: [data@example.org]}}}
        findings: 0

  - id: data_sensitivity_missing
    handler: deterministic
    asset_type: metric
    severity: MINOR
    field: data_sensitivity
    implementation: A metric must state its data_sensitivity.
    finding: "{name} does not state its data_sensitivity"
    examples:
      - {name: app.starts, after: {type: counter}, findings: 1}
      - {name: app.starts, after: {type: counter, data_sensitivity: [technical]}, findings: 0}

  - id: extra_key_changed
    handler: deterministic
    asset_type: metric
    severity: IMPORTANT
    category: convention
    on: [modified]
    implementation: Flag an event's extra key that is removed or changes type. A key with no type is a string.
    finding: "{name}: the extra key {difference}, which breaks queries over stored data; add a new key instead"
    examples:
      - {name: search.done, before: {extra_keys: {engine: {}, count: {type: quantity}}}, after: {extra_keys: {count: {type: string}}}, findings: 2}
      - {name: search.done, before: {extra_keys: {engine: {}}}, after: {extra_keys: {engine: {type: string}, count: {}}}, findings: 0}

  - id: metric_removed
    handler: deterministic
    asset_type: [metric, ping]
    severity: IMPORTANT
    category: convention
    on: [removed, renamed]
    implementation: Flag a metric or ping that is removed or renamed while it is not expired, disabled or deprecated.
    finding: "{old_name} is {fate} while it is still collected; let it expire or disable it first"
    examples:
      - {name: search.count, before: {expires: never}, findings: 1}
      - {name: search.count, before: {expires: "2020-01-01"}, findings: 0}
