version: 1
assets:
  model:
    - files: ["models/**/*.{yml,yaml}"]
      select: "$['models','seeds','snapshots'][*]"
      name: "{name}"
  source:
    - files: ["models/**/*.{yml,yaml}"]
      select: "$.sources[*].tables[*]"
      name: "{@parent.name}.{name}"
