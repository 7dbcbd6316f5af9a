- id: recount-check
  name: recount check
  description: Check the staged changes against the rules in .recount/.
  entry: recount check --staged --no-model
  language: golang
  pass_filenames: false
  # A commit that only deletes files can break a rule too.
  always_run: true
  stages: [pre-commit, pre-merge-commit]
  minimum_pre_commit_version: "3.2.0"
- id: recount-rules
  name: recount rules compile --check
  description: Fail when a rule's compiled file is stale or missing.
  entry: recount rules compile --check
  language: golang
  pass_filenames: false
  files: ^\.recount/
  stages: [pre-commit]
  minimum_pre_commit_version: "3.2.0"
