version: 1
assets:
  operation:
    - files: ["**/openapi.{yaml,yml,json}"]
      compare: openapi
      select: "$.paths.*['get','put','post','delete','options','head','patch','trace']"
      name: "{@key} {@parent.@key}"
  path:
    - files: ["**/openapi.{yaml,yml,json}"]
      compare: openapi
      select: "$.paths.*"
      name: "{@key}"
  schema:
    - files: ["**/openapi.{yaml,yml,json}"]
      compare: openapi
      select: "$.components.schemas.*"
      name: "{@key}"
    - files: ["**/openapi.{yaml,yml,json}"]
      compare: openapi
      select: "$.definitions.*"
      name: "{@key}"
