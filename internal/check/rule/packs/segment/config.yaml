version: 1
assets:
  # Whatever the export's format, an event gets a description and a schema, the
  # JSON Schema of its properties. In the last format, the event is that schema.
  event:
    - files: ["tracking-plan/**/*.json"]
      select: "$.rules.events[*]"
      name: "{name}"
      rename: {rules.properties.properties: schema}
    - files: ["tracking-plan/**/*.json"]
      select: "$.events[?@.rules]"
      name: "{name}"
      rename: {rules.properties.properties: schema}
    - files: ["tracking-plan/**/*.json"]
      select: "$.rules[?@.type == 'TRACK' && @.jsonSchema]"
      name: "{key}"
      rename: {jsonSchema.description: description, jsonSchema.properties.properties: schema}
      ignore: [createdAt, updatedAt]
    - files: ["tracking-plan/**/*.json"]
      select: "$[?@.type == 'TRACK']"
      name: "{key}"
      rename: {jsonSchema.description: description, jsonSchema.properties.properties: schema}
      ignore: [createdAt, updatedAt]
    - files: ["tracking-plan/**/*.{yaml,yml}"]
      select: "$.rules[?@.type == 'TRACK' && !@.jsonSchema]"
      name: "{key}"
