# shellcheck shell=bash
# Shared by the scripts that install tools. Tools live outside the repository.

tools_dir=${RECOUNT_TOOLS_DIR:-${XDG_CACHE_HOME:-$HOME/.cache}/recount-tools}

# need PROGRAM [PACKAGE] puts PROGRAM on PATH, from conda-forge if it is absent.
need() {
  PATH=$PATH:$tools_dir/$1/bin
  command -v "$1" >/dev/null || install_tool "$@"
}

# install_tool PROGRAM [PACKAGE] installs PROGRAM from conda-forge into $tools_dir/PROGRAM.
install_tool() {
  local program=$1 package=${2:-$1} installer
  if ! installer=$(command -v micromamba || command -v mamba || command -v conda); then
    echo "$program is missing: install it, or install micromamba so that it can be fetched" >&2
    return 1
  fi
  echo "Installing $package" >&2
  "$installer" create --yes --quiet --prefix "$tools_dir/$program" --override-channels --channel conda-forge "$package" >&2
}
