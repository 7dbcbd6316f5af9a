- id: recount-check
  name: recount check
  description: Check the branch, with the staged changes, against the rules in .recount/.
  # A waiver must be committed before a maintainer can approve it.
  entry: recount check --staged --no-model --approve-waivers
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
  # A filter on files would miss a commit that only deletes one.
  always_run: true
  stages: [pre-commit]
  minimum_pre_commit_version: "3.2.0"
