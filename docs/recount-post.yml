# Posts the reports of pull requests from forks. Save it in .github/workflows/.
# It runs from the default branch, and neither checks out nor runs the fork's code.
name: recount post
on:
  workflow_run:
    workflows: [recount]
    types: [completed]
permissions: {}
concurrency:
  group: recount-post-${{ github.event.workflow_run.head_repository.full_name }}-${{ github.event.workflow_run.head_branch }}
jobs:
  post:
    if: github.event.workflow_run.event == 'pull_request'
    runs-on: ubuntu-latest
    timeout-minutes: 20
    permissions:
      actions: read
      pull-requests: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          pattern: recount-reports
          merge-multiple: true
          path: ${{ runner.temp }}/reports
          run-id: ${{ github.event.workflow_run.id }}
          github-token: ${{ github.token }}
      - uses: OWNER/recount@main
        with:
          post: ${{ runner.temp }}/reports
