version: 1
assets:
  json_schema:
    - files: ["schemas/**"]
      compare: json-schema
      name: "{@file}"
