# shellcheck shell=bash
# Shared by the scripts that build and test the two portable folders. They set $system first.
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
shared=$root/scripts/portable
parts=$root/scripts/${system:?}
work=${PORTABLE_WORK:-$root/build}/$system
mkdir -p "$work"
unset PYTHONPATH PYTHONHOME
export LANG=C.UTF-8 GOMOKU_TUTOR_NETWORK=127.0.0.1

fail() { echo "$(basename "$0"): $*" >&2; exit 2; }

need() {
  for tool in "$@"; do
    command -v "$tool" >/dev/null || fail "$tool is missing. docs/reference/$system.md lists what to install."
  done
}

# fetch NAME PLATFORM: the conda-forge packages that NAME.txt pins, into a folder of that name.
fetch() {
  need micromamba
  cmp -s "$parts/$1.txt" "$work/$1/pins" && return
  rm -rf "${work:?}/$1"
  micromamba create -q -y -r "$work/mamba" -p "$work/$1" --platform "$2" --no-deps \
    --override-channels -c conda-forge --file "$parts/$1.txt"
  cp "$parts/$1.txt" "$work/$1/pins"
}

# pip would judge markers by this computer, so it follows no dependencies: the lists name them all.
install_libraries() {
  python3 -m pip install -q "${wheel_platforms[@]/#/--platform=}" --python-version 3.12 \
    --only-binary=:all: --no-deps --no-compile --target "$@"
}

start_display() {
  need Xvfb
  exec 3< <(exec Xvfb -displayfd 1 -nolisten tcp -noreset -screen 0 1366x768x24 2>/dev/null)
  xvfb=$!
  trap 'kill $xvfb' EXIT
  read -r number <&3
  export DISPLAY=:$number
}
