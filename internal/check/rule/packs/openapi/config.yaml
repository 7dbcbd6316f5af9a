version: 1
assets:
  operation:
    - files: ["**/openapi.{yaml,yml,json}"]
      select: "$.paths.*['get','put','post','delete','options','head','patch','trace']"
      name: "{@key} {@parent.@key}"
  path:
    - files: ["**/openapi.{yaml,yml,json}"]
      select: "$.paths.*"
      name: "{@key}"
  schema:
    - files: ["**/openapi.{yaml,yml,json}"]
      select: "$.components.schemas.*"
      name: "{@key}"
    - files: ["**/openapi.{yaml,yml,json}"]
      select: "$.definitions.*"
      name: "{@key}"
