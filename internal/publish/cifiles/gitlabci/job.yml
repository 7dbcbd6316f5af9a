# To post comments, this needs the CI/CD variable GITLAB_TOKEN: an access token
# with the scope "api" and the role Reporter, masked but not protected. For a
# model, add LLM_PROVIDER, LLM_MODEL and the provider's key.
#
# The stage and rules were chosen to fit .gitlab-ci.yml. If you change which
# kinds of pipeline the project has, delete this file and run `recount init` again:
# a merge request pipeline that holds only this job would let failing tests merge.
recount:
  stage: {{printf "%q" .Stage}}
  rules:
{{- if .InRequests}}
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
{{- end}}
{{- if .InBranches}}
    - if: $CI_COMMIT_BRANCH && $CI_OPEN_MERGE_REQUESTS
    - if: $CI_COMMIT_BRANCH && $CI_COMMIT_BRANCH != $CI_DEFAULT_BRANCH
{{- end}}
  needs: []
  image: golang:1.26
  # The project's services, scripts and Git or Go settings are for its own jobs.
  inherit:
    default: [tags]
    variables: [
      LLM_PROVIDER, LLM_MODEL, LLM_MODEL_FAST, LLM_REQUEST_TOKENS, LLM_RUN_TOKENS, LLM_THINKING_TOKENS,
      LLM_CONCURRENCY, LLM_TIMEOUT_SECONDS, LLM_VERIFY, SUMMARY_MAX_WORDS, ARCH_MAX_WORDS,
      ANTHROPIC_API_KEY, ANTHROPIC_BASE_URL, OPENAI_API_KEY, OPENAI_BASE_URL, OLLAMA_BASE_URL, GITLAB_TOKEN,
      GOPROXY, HTTP_PROXY, HTTPS_PROXY, NO_PROXY, http_proxy, https_proxy, no_proxy]
  interruptible: true
  resource_group: recount-$CI_COMMIT_REF_SLUG
  variables:
    GIT_STRATEGY: clone
    GIT_DEPTH: "0"
    GOTOOLCHAIN: auto
    RECOUNT_SOURCE: "{{.Address}}"
    RECOUNT_REF: "{{.Ref}}"
    RECOUNT_CACHE_DIR: /tmp/recount/cache
  cache:
    key: recount-$CI_COMMIT_REF_SLUG
    paths: [.recount-cache]
    when: always
  before_script:
    # GitLab keeps a cache inside the checkout, where recount does not trust one.
    - if [ -n "$(git ls-files .recount-cache)" ]; then rm -rf .recount-cache; fi
    - mkdir -p .recount-cache && mv .recount-cache /tmp/recount
    # Unlike a clone, a fetch takes a commit as well as a branch or a tag.
    - git init --quiet /tmp/recount-source
    - git -C /tmp/recount-source fetch --quiet --depth 1 "$RECOUNT_SOURCE" "$RECOUNT_REF"
    - git -C /tmp/recount-source checkout --quiet --detach FETCH_HEAD
    - bin=/tmp/recount/bin-$(git -C /tmp/recount-source rev-parse HEAD)
    - if [ ! -d "$bin" ]; then rm -rf /tmp/recount/bin-*; go build -C /tmp/recount-source -o "$bin/" ./cmd/recount; fi
    - export PATH="$bin:$PATH"
  script:
    # The rules come from the target branch. In a fork, that is not on origin.
    - git fetch --quiet origin "+refs/heads/*:refs/remotes/origin/*"
    - |
      target=${CI_MERGE_REQUEST_PROJECT_URL:-${CI_OPEN_MERGE_REQUESTS:+$CI_SERVER_URL/${CI_OPEN_MERGE_REQUESTS%%!*}}}
      if [ -n "$target" ] && [ "$target" != "$CI_PROJECT_URL" ]; then
        login='!f() { echo username=gitlab-ci-token; echo "password=$CI_JOB_TOKEN"; }; f'
        git -c "credential.helper=$login" fetch --quiet --no-tags "$target" "+refs/heads/*:refs/remotes/upstream/*"
      fi
    - status=0
    # A branch pipeline counts for each open merge request; 0 stands for none.
    - |
      for request in $(echo "${CI_MERGE_REQUEST_IID:-${CI_OPEN_MERGE_REQUESTS:-0}}" | tr , ' '); do
        number=${request##*!}
        recount summarize --pr "$number" --post gitlab || status=$?
        recount check --pr "$number" --post gitlab --format gitlab --output recount-findings.json || status=$?
      done
    - recount reference --check || status=$?
    - recount rules compile --check --no-model || status=$?
    - recount rules test --no-model || status=$?
    - exit "$status"
  after_script:
    - mv /tmp/recount .recount-cache
  artifacts:
    when: always
    reports:
      codequality: recount-findings.json

# GitLab shows Code Quality in a merge request only if the target branch has a report to
# compare with. The job above reports only new findings, so this one is empty.
recount-baseline:
  stage: {{printf "%q" .Stage}}
  rules:
    - if: $CI_COMMIT_BRANCH && $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
    - if: $CI_COMMIT_BRANCH && $CI_COMMIT_REF_PROTECTED == "true" && $CI_OPEN_MERGE_REQUESTS == null
  needs: []
  image: golang:1.26
  inherit:
    default: [tags]
    variables: false
  variables:
    GIT_STRATEGY: none
  script:
    - echo '[]' > recount-findings.json
  artifacts:
    reports:
      codequality: recount-findings.json
