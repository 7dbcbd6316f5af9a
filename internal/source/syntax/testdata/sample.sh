#!/usr/bin/env bash
source ./lib/log.sh
. "$(dirname "$0")/config.sh"
source "${ROOT}/lib/net.sh" --quiet
source "$plugin"

readonly RETRIES=3
export REGION="north"
TIMEOUT=30
count=0
LANG=C sort names

# Copies a build to each host.
deploy() {
  local TARGET=$1
  for host in "$@"; do
    if [[ -n $host && $host != "#none" ]]; then
      copy "$host" || return 1
    elif dry_run; then
      echo skipped
    else
      break
    fi
  done
}

# Deprecated: use deploy.
function push {
  case $1 in
    fast | quick) deploy a ;;
    slow) until ready; do sleep 1; done ;;
    *) usage ;;
  esac
}

_usage() {
  cat <<TEXT
# not a comment
TEXT
}

[ -n "$1" ] && deploy "$@"
