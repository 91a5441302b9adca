#!/bin/sh
# Starts Gomoku Tutor from the runtime folder beside this file.
face=window
runtime=$(dirname "$(readlink -f "$0")")/runtime

# A double-click gives it no terminal, so it uses whichever message box the desktop has.
complain() {
  text=$(printf '%s\n\n%s' "$1" "$2")
  echo "$text" >&2
  if [ "$face" = window ]; then
    if command -v zenity; then
      zenity --error --title "Gomoku Tutor" --width 480 --text "$text"
    else
      notify-send --urgency critical "Gomoku Tutor" "$text"
    fi >/dev/null 2>&1
  fi >/dev/null
  exit 2
}

processor_has() {
  for feature; do grep -qw "$feature" /proc/cpuinfo || return; done
}

if [ "$(uname -m)" != x86_64 ] || ! processor_has sse4_2 popcnt; then
  complain "这个版本需要 64 位系统，以及 2009 年以后的 x86 处理器（英特尔、AMD、兆芯或海光），不能在龙芯、飞腾或鲲鹏电脑上运行。" \
    "This build needs a 64-bit system, and an x86 processor from about 2009 on."
fi
"$runtime/bin/python3" -V >/dev/null 2>&1 ||
  complain "程序无法启动。请把整个压缩包解压到主文件夹，再从那里打开。如果系统提示程序未经认证，请让管理员在安全中心里允许它运行。" \
    "The program cannot start. Unpack the whole package into your home folder, and start it from there. If the system refuses unsigned programs, ask an administrator to allow it."

processor=x86-64-v2
processor_has avx2 bmi1 bmi2 fma f16c abm movbe && processor=x86-64-v3
# -I keeps out any other Python on this computer.
exec "$runtime/bin/python3" -I -B "$runtime/start.py" "$face" "$processor" "$@"
