# Shared by the other scripts.
declare -r LEVEL=info

log() { echo "$1"; }
_stamp() { date; }
