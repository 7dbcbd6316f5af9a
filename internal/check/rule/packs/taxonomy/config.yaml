# The types and lists that these rules and their examples assume.
version: 1
assets:
  attribute:
    - {files: ["taxonomy/attributes.json"], select: "$.*", name: "{@key}"}
  event:
    - {files: ["taxonomy/events/**/*.yaml"], select: "$.events[*]", name: "{name}"}
  screen:
    - {files: ["taxonomy/screens.yaml"], select: "$.screens[*]", name: "{name}"}
reference:
  events: {assets: event}
  core_entities: {file: taxonomy/entities.yaml}
  employee_directory: {file: people.csv, column: email, private: true}
