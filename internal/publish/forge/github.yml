name: recount
on:
  pull_request:
    # "edited" covers a change of target branch, and a label can approve waivers. Do not
    # skip the job for other edits or labels: a skipped job counts as a pass.
    types: [opened, synchronize, reopened, labeled, unlabeled, edited]
  merge_group:
  # Only builds the program, so that pull requests find it in the cache.
  push:
    branches: [main, master]
permissions: {}
concurrency:
  group: recount-${{ github.ref }}
  cancel-in-progress: true
jobs:
  recount:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    permissions:
      # Earlier runs show whether a label was set after the last push.
      actions: read
      contents: read
      pull-requests: write
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: OWNER/recount@main
        with:
          check: true
        env:
          # With these unset, no model is used.
          LLM_PROVIDER: ${{ vars.LLM_PROVIDER }}
          LLM_MODEL: ${{ vars.LLM_MODEL }}
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
          OPENAI_API_KEY: ${{ secrets.OPENAI_API_KEY }}
