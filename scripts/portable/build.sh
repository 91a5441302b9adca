# shellcheck shell=bash
# The steps that both builds take. Each script defines add_python, add_launchers, run_python,
# run_commands and $site.
MOST_BYTES=130000000
app=${work:?}/GomokuTutor
runtime=$app/runtime

# A zip keeps times only to two seconds, so compiled modules must not depend on them.
compile_sources() {
  (cd "$runtime" && run_python -m compileall -q --invalidation-mode unchecked-hash "$@")
}

add_libraries() {
  local library=$runtime/${site%/*}
  rm -rf "${library:?}"/{site-packages,ensurepip,idlelib,lib2to3,pydoc_data,test,turtledemo} \
    "$runtime"/tcl/{tcl8.6/tzdata,tk8.6/demos}
  install_libraries "$runtime/$site" -r "$shared/libraries.txt"
  # No kernel is parallel, so Numba's thread pools would only need libraries for nothing.
  rm -rf "${runtime:?}/$site"/{bin,numba/np/ufunc/{omp,tbb}pool*}
  find "$runtime" -depth \( -name __pycache__ -o -name tests -o -name '*.pyi' -o -name '*.h' \
    -o -name '*.lib' -o -name '*.a' \) -exec rm -rf {} +
  compile_sources "${site%/*}"
}

# Python and the libraries are kept in the work folder until their pins or their steps change.
add_runtime() {
  local pins
  pins=$({ cat "$parts/python.txt" "$shared/libraries.txt"; declare -f add_python add_libraries; } |
    sha256sum | cut -c -16)
  rm -rf "$app" && mkdir "$app"
  if [ -d "$work/base-$pins" ]; then
    cp -al "$work/base-$pins" "$runtime"
  else
    mkdir -p "$runtime/tcl"
    add_python
    add_libraries
    rm -rf "$work"/base-* && cp -al "$runtime" "$work/base-$pins"
  fi
}

add_app() {
  local packages=(accounts engine gomoku mcts records storage tutor)
  (cd "$root" && git ls-files -z --cached --others --exclude-standard "${packages[@]}" |
    xargs -0 cp --parents -t "$runtime/$site")
  cp "$shared/start.py" "$runtime"
  compile_sources "${packages[@]/#/$site/}"
  sed 's/$/\r/; 1s/^/\xef\xbb\xbf/' "$parts/README.txt" >"$app/README.txt"
  run_python -c 'import sys, pathlib, tutor.export.guides as guides
guides.write_guides(*map(pathlib.Path, sys.argv[1:]))' "$root" "$app/guides"
}

add_licences() {
  mkdir "$app/licences"
  cp "$root/LICENSE" "$app/licences/gomoku-tutor.txt"
  grep -hv '^#' "$parts/python.txt" "$shared/libraries.txt" >"$app/licences/versions.txt"
  grep -v '^#' "$parts/python.txt" | while read -r pin; do
    # SQLite is in the public domain, and has none.
    find "$work/mamba/pkgs" -path "*/${pin//=/-}/info/licenses" -exec cp -r {} "$app/licences/${pin%%=*}" \;
  done
  for info in "$runtime/$site"/*.dist-info; do
    name=$(basename "$info" .dist-info)
    mkdir "$app/licences/$name"
    (cd "$info" && find . -type f \( -ipath '*licen[cs]e*' -o -iname 'copying*' \) \
      -exec cp --parents -t "$app/licences/$name" {} +)
  done
}

check_imports() {
  [ -d "$work/tools" ] || python3 -m pip install -q --target "$work/tools" pefile==2024.8.26
  PYTHONPATH=$work/tools python3 "$shared/imports.py" "$app"
}

# The cache in the work folder spares a second build the compiling.
add_kernels() {
  mkdir "$runtime/kernels"
  for set in x86-64-v2 x86-64-v3; do
    echo "Compiling the kernels for $set"
    mkdir -p "$work/kernels/$set"
    touch "$work/kernels/started"
    GOMOKU_TUTOR_KERNELS=$set GOMOKU_TUTOR_CACHE=$work/kernels/$set \
      run_commands --data-dir data analyse h8 --nodes 10 >/dev/null
    find "$work/kernels/$set" -mindepth 1 -type d -newer "$work/kernels/started" \
      -exec cp -r -t "$runtime/kernels" {} +
  done
}

# build OUT COMMAND...: the command is given the name of the package, and the folder to pack.
build() {
  [ -d "$(dirname "$1")" ] || fail "the folder $(dirname "$1") does not exist"
  local out bytes packed=packed.${1##*.}
  out=$(realpath "$1")
  need git
  cd "$work" || exit
  add_runtime
  add_app
  add_licences
  add_launchers
  check_imports
  add_kernels
  rm -f "$packed"
  "${@:2}" "$packed" GomokuTutor
  bytes=$(stat -c %s "$packed")
  ((bytes <= MOST_BYTES)) || fail "the package has $bytes bytes, which is more than $MOST_BYTES"
  mv "$packed" "$out"
  echo "$out: $((bytes / 1000000)) MB, $(du -sm --si GomokuTutor | cut -f1)B unpacked"
}
