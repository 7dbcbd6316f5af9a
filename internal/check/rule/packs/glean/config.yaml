version: 1
assets:
  metric:
    - files: ["**/metrics.yaml"]
      select: "$.*[?@.* && search($['$schema'], 'glean')]"
      name: "{@parent.@key}.{@key}"
  ping:
    - files: ["**/pings.yaml"]
      select: "$[?@.notification_emails || @.include_client_id || @.data_reviews]"
      name: "{@key}"
reference:
  pings: {assets: ping}
