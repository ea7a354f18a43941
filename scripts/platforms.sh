# shellcheck shell=bash disable=SC2154
# The commands of `./dev` that test other platforms and compilers. `./dev` sources this file, and has its helpers.

# build_foreign PRESET TARGET...: builds with none of this system's libraries.
build_foreign() {
  need cmake:cmake ninja-build:ninja git:git ca-certificates
  unpack_sources
  cmake -S "$root" --preset "$1" -C "$root/build/sources/cache.cmake" -Wno-deprecated -Wno-dev >/dev/null
  cmake --build "$root/build/$1" --target "${@:2}"
}

# launcher FILE COMMAND...: writes a script that runs the command with any further arguments.
launcher() {
  printf '#!/usr/bin/env bash\nexec %s"$@"\n' "$(printf '%q ' "${@:2}")" >"$1"
  chmod +x "$1"
}

test_windows() (
  folder=$root/build/mingw
  need g++-mingw-w64-x86-64-posix:x86_64-w64-mingw32-g++-posix wine:wine wine64
  build_foreign mingw all
  # Wine names files in the locale's encoding.
  export WINEPREFIX=$folder/wine WINEDEBUG=-all LC_ALL=C.UTF-8
  # Wine's services would otherwise start afresh for every program.
  mkdir -p "$WINEPREFIX" && wineserver --persistent
  trap 'wineserver --kill' EXIT
  wineboot >"$folder/wineboot.log" 2>&1
  run_tests mingw
  launcher "$folder/emulated" wine "$folder/marrow.exe"
  conform "$folder/emulated"
)

test_arm() {
  local folder=$root/build/aarch64
  need g++-aarch64-linux-gnu:aarch64-linux-gnu-g++ qemu-user:qemu-aarch64
  build_foreign aarch64 unit_tests marrow_cli
  run_tests aarch64 -L unit
  launcher "$folder/emulated" qemu-aarch64 -cpu cortex-a53 -L /usr/aarch64-linux-gnu "$folder/marrow"
  "$folder/emulated" bench "$root/examples/assets/hero.json" --count 5 --frames 3 --json | grep -q '"simd":"neon"'
  # Every AArch64 processor of qemu has AES, so this shows in another way that Marrow needs none.
  aarch64-linux-gnu-objdump --disassemble --reloc "$folder/src/libmarrow.a" >"$folder/disassembly"
  if grep -wE 'aes(e|d|mc|imc)|pmull2?|getauxval' "$folder/disassembly"; then exit 1; fi
  conform "$folder/emulated"
}

test_32_bit() {
  local preset
  need g++-arm-linux-gnueabihf:arm-linux-gnueabihf-g++ g++-i686-linux-gnu:i686-linux-gnu-g++ qemu-user:qemu-arm
  for preset in armv7 x86; do
    build_foreign "$preset" unit_tests
    run_tests "$preset" -L unit
  done
}

test_compilers() {
  local preset headers=(glm libhwy nlohmann_json)
  conda_prefix newest-gcc gxx_linux-64 "${headers[@]}"
  conda_prefix newest-clang clangxx libcxx-devel "${headers[@]}"
  for preset in newest-gcc newest-clang; do
    build_foreign "$preset" unit_tests
    run_tests "$preset" -L unit
  done
}

# The profile takes the dependencies from this system, so that no Conan remote is needed.
test_conan() (
  need g++:c++ cmake:cmake ninja-build:ninja "${libraries[@]}"
  conda_prefix conan conan
  export CONAN_HOME=$root/build/conan
  conan=$root/build/tools/conan/bin/conan
  "$conan" profile detect --force
  "$conan" create "$root" --no-remote --profile default --profile "$root/tests/conan/system.profile" \
    --test-folder tests/conan --options '&:shared=True' --conf "tools.cmake.cmake_layout:test_folder=$CONAN_HOME/test"
)
