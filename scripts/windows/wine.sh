# shellcheck shell=bash
# Shared by build-windows and test-windows: a Wine prefix that is as bare as a new PC.
system=windows
wheel_platforms=(win_amd64)
# shellcheck source=scripts/portable/common.sh
. "$(dirname "${BASH_SOURCE[0]}")/../portable/common.sh"

# Wine cannot give a Windows program a file as its standard input or output.
windows() { wine "$@" < <(true) 2> >(cat >&2) | cat; }

start_wine() {
  need wine x86_64-w64-mingw32-gcc
  fetch python win-64
  start_display
  trap 'wineserver -k || true; kill $xvfb' EXIT
  export WINEPREFIX=$work/prefix WINEDEBUG=-all
  # Wine has a Visual C++ runtime of its own, which would hide a gap in ours.
  export WINEDLLOVERRIDES="mscoree,mshtml,winedbg.exe,_wmi.pyd=;ucrtbase=n,b"
  WINEDLLOVERRIDES+=";msvcp140,vcruntime140,vcruntime140_1,vcomp140=n"
  local system32=$WINEPREFIX/drive_c/windows/system32
  if [ ! -f "$system32/bcryptprimitives.dll" ]; then
    wineboot -i 2>/dev/null
    wine winecfg -v win10 2>/dev/null
    wineserver -w
    # Wine 8 lacks some of Windows. The gaps are filled in the prefix, and never in the package.
    fetch ucrt win-64
    cp --remove-destination "$work/ucrt/ucrtbase.dll" "$system32"
    printf 'LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n' >"$work/prng.def"
    x86_64-w64-mingw32-gcc -shared -nostdlib -Wl,-e,0 -o "$system32/bcryptprimitives.dll" "$work/prng.def"
  fi
  rm -f "$system32"/{concrt,msvcp,vcomp,vcruntime}140*.dll
}
