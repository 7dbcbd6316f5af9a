version: 1
assets:
  proto_message:
    - files: ["**/*.proto"]
      compare: protobuf
      select: "$.messages[*]"
      name: "{name}"
      scope: "{@file}"
  proto_enum:
    - files: ["**/*.proto"]
      compare: protobuf
      select: "$.enums[*]"
      name: "{name}"
      scope: "{@file}"
  proto_service:
    - files: ["**/*.proto"]
      compare: protobuf
      select: "$.services[*]"
      name: "{name}"
      scope: "{@file}"
