# Needs the CI/CD variable GITLAB_TOKEN: an access token with the scope "api"
# and the role Reporter, masked but not protected. For a model, add
# LLM_PROVIDER, LLM_MODEL and the provider's key.
recount:
  image: golang:1.26
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  interruptible: true
  resource_group: recount-$CI_MERGE_REQUEST_IID
  variables:
    GIT_DEPTH: "0"
    GOTOOLCHAIN: auto
    RECOUNT_SOURCE: "https://github.com/OWNER/recount"
    RECOUNT_REF: "main"
    RECOUNT_CACHE_DIR: /tmp/recount/cache
  cache:
    key: recount-$CI_MERGE_REQUEST_IID
    paths: [.recount-cache]
    when: always
  before_script:
    # GitLab keeps a cache inside the checkout, where recount does not trust one.
    - if [ -n "$(git ls-files .recount-cache)" ]; then rm -rf .recount-cache; fi
    - mkdir -p .recount-cache && mv .recount-cache /tmp/recount
    - git clone --quiet --depth 1 --branch "$RECOUNT_REF" "$RECOUNT_SOURCE" /tmp/recount-source
    - bin=/tmp/recount/bin-$(git -C /tmp/recount-source rev-parse HEAD)
    - if [ ! -d "$bin" ]; then rm -rf /tmp/recount/bin-*; go build -C /tmp/recount-source -o "$bin/" ./cmd/recount; fi
    - export PATH="$bin:$PATH"
    - git fetch --quiet origin "+refs/heads/$CI_MERGE_REQUEST_TARGET_BRANCH_NAME:refs/remotes/origin/$CI_MERGE_REQUEST_TARGET_BRANCH_NAME"
  script:
    - status=0
    - recount summarize --post gitlab || status=$?
    - recount reference --check || status=$?
    - recount rules compile --check --no-model || status=$?
    - recount rules test --no-model || status=$?
    - recount check --post gitlab --format gitlab --output recount-findings.json || status=$?
    - exit "$status"
  after_script:
    - mv /tmp/recount .recount-cache
  artifacts:
    when: always
    reports:
      codequality: recount-findings.json
