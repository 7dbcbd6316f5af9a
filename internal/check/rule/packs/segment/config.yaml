version: 1
assets:
  # Whatever the export's format, an event gets a description and a schema, the
  # JSON Schema of its properties. Typewriter 8 keeps that directly in
  # jsonSchema, and in the last format the event is the schema.
  event:
    - files: ["tracking-plan/**/*.json"]
      compare: json-schema
      select: "$.rules.events[*]"
      name: "{name}"
      rename: {rules.properties.properties: schema}
    - files: ["tracking-plan/**/*.json"]
      compare: json-schema
      select: "$.events[?@.rules]"
      name: "{name}"
      rename: {rules.properties.properties: schema}
    - files: ["tracking-plan/**/*.json"]
      compare: json-schema
      select: "$.rules[?@.type == 'TRACK' && @.jsonSchema]"
      name: "{key}"
      rename: {jsonSchema.description: description, jsonSchema.properties.properties: schema}
      ignore: [createdAt, updatedAt]
    - files: ["tracking-plan/**/*.json"]
      compare: json-schema
      select: "$[?@.type == 'TRACK']"
      name: "{key}"
      rename: {jsonSchema.description: description, jsonSchema.properties.properties: schema}
      ignore: [createdAt, updatedAt]
    - files: ["tracking-plan/**/*.{yaml,yml}"]
      compare: json-schema
      select: "$.rules[?@.type == 'TRACK' && !@.jsonSchema]"
      name: "{key}"
