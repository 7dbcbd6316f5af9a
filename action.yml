name: recount
description: Summarize a pull request and check it against your rules, in comments that stay current.
inputs:
  summarize:
    description: Post the summary.
    default: "true"
  check:
    description: Check the rules in .recount/, test them, and post the findings.
    default: "false"
  fail-on:
    description: The least severity that fails the step (CRITICAL, IMPORTANT or MINOR), or "never".
    default: IMPORTANT
  no-model:
    description: Use no model, and let the check pass without its judgement rules.
    default: "false"
  post:
    description: A folder of reports that a fork's run saved. When set, they are posted and nothing else is done.
    default: ""
  token:
    description: 'A token with "pull-requests: write".'
    default: ${{ github.token }}
runs:
  using: composite
  steps:
    - name: Identify this version of recount
      id: source
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        hash=$(find go.mod go.sum cmd internal -type f -print0 | LC_ALL=C sort -z | xargs -0 cat | git hash-object --stdin)
        echo "hash=$hash" >> "$GITHUB_OUTPUT"
        echo "go=$(sed -n 's/^go //p' go.mod)" >> "$GITHUB_OUTPUT"
        echo "$RUNNER_TEMP/recount-bin" >> "$GITHUB_PATH"
    - name: Restore the program
      id: program
      uses: actions/cache/restore@v5
      with:
        path: ${{ runner.temp }}/recount-bin
        key: recount-bin-${{ runner.os }}-${{ runner.arch }}-${{ steps.source.outputs.hash }}
    - if: steps.program.outputs.cache-hit != 'true'
      uses: actions/setup-go@v6
      with:
        go-version: ${{ steps.source.outputs.go }}
        cache: false
    - name: Build the program
      if: steps.program.outputs.cache-hit != 'true'
      shell: bash
      run: go build -C "$GITHUB_ACTION_PATH" -trimpath -buildvcs=false -o "$RUNNER_TEMP/recount-bin/" ./cmd/recount
    - if: steps.program.outputs.cache-hit != 'true'
      uses: actions/cache/save@v5
      with:
        path: ${{ runner.temp }}/recount-bin
        key: ${{ steps.program.outputs.cache-primary-key }}
    - name: Restore the model's earlier answers
      id: answers
      if: github.event.pull_request
      uses: actions/cache/restore@v5
      with:
        path: ${{ runner.temp }}/recount-cache
        key: recount-cache-${{ github.event.pull_request.number }}-${{ github.run_id }}-${{ github.run_attempt }}
        restore-keys: recount-cache-${{ github.event.pull_request.number }}-
    # Other events only fill the default branch's cache, which every pull request can read.
    - name: Run recount
      id: recount
      if: github.event.pull_request || github.event.merge_group || inputs.post != ''
      shell: bash
      env:
        GITHUB_TOKEN: ${{ inputs.token }}
        RECOUNT_CACHE_DIR: ${{ runner.temp }}/recount-cache
        INPUT_SUMMARIZE: ${{ inputs.summarize }}
        INPUT_CHECK: ${{ inputs.check }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_NO_MODEL: ${{ inputs.no-model }}
        INPUT_POST: ${{ inputs.post }}
        SAVE_REPORTS: >-
          ${{ github.event.pull_request && (github.event.pull_request.head.repo.full_name != github.repository
          || github.event.pull_request.user.login == 'dependabot[bot]') }}
      run: bash "$GITHUB_ACTION_PATH/scripts/action"
    - name: Keep the model's answers for the next push
      if: ${{ !cancelled() && steps.answers.outcome == 'success' }}
      uses: actions/cache/save@v5
      with:
        path: ${{ runner.temp }}/recount-cache
        key: ${{ steps.answers.outputs.cache-primary-key }}
    - name: Hand the reports to a trusted workflow
      if: ${{ !cancelled() && steps.recount.outputs.reports != '' }}
      uses: actions/upload-artifact@v6
      with:
        name: recount-reports
        path: ${{ steps.recount.outputs.reports }}
        retention-days: 1
        overwrite: true
