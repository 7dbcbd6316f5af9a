version: 1
assets:
  model:
    - files: ["models/**/*.{yml,yaml}"]
      compare: dbt
      select: "$['models','seeds','snapshots'][*]"
      name: "{name}"
  source:
    - files: ["models/**/*.{yml,yaml}"]
      compare: dbt
      select: "$.sources[*].tables[*]"
      name: "{@parent.name}.{name}"
