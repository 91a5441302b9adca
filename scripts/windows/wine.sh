# shellcheck shell=bash
# Shared by build-windows and test-windows: a work folder, a display and a Wine prefix.
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
parts=$root/scripts/windows
work=${WINDOWS_WORK:-$root/build/windows}
mkdir -p "$work"

fail() { echo "$(basename "$0"): $*" >&2; exit 2; }

need() {
  for tool in "$@"; do
    command -v "$tool" >/dev/null || fail "$tool is missing. docs/reference/windows.md lists what to install."
  done
}

# Wine cannot give a Windows program a file as its standard input or output.
windows() { wine "$@" < <(true) 2> >(cat >&2) | cat; }

# Libraries for the Windows Python. pip would judge their markers by this computer, so it
# follows no dependencies, and the lists name them all.
install_libraries() {
  python3 -m pip install -q --platform win_amd64 --python-version 3.12 --only-binary=:all: \
    --no-deps --no-compile --target "$@"
}

fetch_python() {
  cmp -s "$parts/python.txt" "$work/python/pins" && return
  rm -rf "$work/python"
  micromamba create -q -y -r "$work/mamba" -p "$work/python" --platform win-64 \
    --override-channels -c conda-forge --file "$parts/python.txt"
  cp "$parts/python.txt" "$work/python/pins"
}

# Wine 8 lacks some of Windows. The gaps are filled in the prefix, and never in the package.
start_wine() {
  need wine Xvfb micromamba x86_64-w64-mingw32-gcc
  fetch_python
  export WINEPREFIX=$work/prefix WINEDEBUG=-all LANG=C.UTF-8 GOMOKU_TUTOR_NETWORK=127.0.0.1
  export WINEDLLOVERRIDES="mscoree,mshtml,winedbg.exe,_wmi.pyd=;ucrtbase=n,b"
  unset PYTHONPATH PYTHONHOME
  exec 3< <(exec Xvfb -displayfd 1 -nolisten tcp -noreset -screen 0 1366x768x24 2>/dev/null)
  # shellcheck disable=SC2064
  trap "wineserver -k || true; kill $!" EXIT
  read -r number <&3
  export DISPLAY=:$number
  local system=$WINEPREFIX/drive_c/windows/system32
  [ -f "$system/bcryptprimitives.dll" ] && return
  wineboot -i 2>/dev/null
  wine winecfg -v win10 2>/dev/null
  wineserver -w
  cp --remove-destination "$work/python/ucrtbase.dll" "$system"
  printf 'LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n' >"$work/prng.def"
  x86_64-w64-mingw32-gcc -shared -nostdlib -Wl,-e,0 -o "$system/bcryptprimitives.dll" "$work/prng.def"
}
