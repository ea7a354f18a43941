#!/usr/bin/env bash
# Checks that each of a game's settings either works, or stops the build with a message that names it.
# usage: tests/settings/run.sh BUILD_FOLDER [WORK_FOLDER], where the first holds an optimised libmarrow.a
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
plain=$(cd "$1" && pwd)/src/libmarrow.a
work=${2:-$(mktemp -d)}
(($# > 1)) || trap 'rm -rf "$work"' EXIT
mkdir -p "$work" && cd "$work"

compile=(c++ -std=c++20 -I"$root/include")
rigs=("$root/examples/assets/hero.json" "$root"/tests/conformance/rigs/*/*.json)

# refuses MESSAGE COMMAND...
refuses() {
  if "${@:2}" >message 2>&1; then echo "Should have failed: ${*:2}" && exit 1; fi
  grep -qF -- "$1" message || { cat message && echo "Should have said $1" && exit 1; }
}

# link_probe LIBRARY FLAG...: links a program that calls nothing, and lets the linker discard all that it can.
link_probe() {
  printf '#include <marrow/geometry.hpp>\nint main() {}\n' >probe.cpp
  "${compile[@]}" -O2 -flto -ffunction-sections -fdata-sections -Wl,--gc-sections "${@:2}" probe.cpp "$1" -o probe
}

echo "-- the sources refuse unsafe arithmetic"
for flag in -ffast-math -Ofast -ffinite-math-only; do
  refuses "cannot be built with -ffast-math" "${compile[@]}" -fsyntax-only "$flag" "$root/src/base/settings.cpp"
done

echo "-- a built library refuses settings that change its types"
link_probe "$plain"
refuses with_GLM_FORCE_DEFAULT_ALIGNED link_probe "$plain" -DGLM_FORCE_INTRINSICS -DGLM_FORCE_DEFAULT_ALIGNED_GENTYPES
refuses with_GLM_FORCE_SWIZZLE link_probe "$plain" -DGLM_FORCE_INTRINSICS -DGLM_FORCE_SWIZZLE
refuses with_GLM_FORCE_SIZE_T_LENGTH link_probe "$plain" -DGLM_FORCE_SIZE_T_LENGTH
refuses with_GLIBCXX_DEBUG link_probe "$plain" -D_GLIBCXX_DEBUG
refuses GLIBCXX_USE_CXX11_ABI_0 link_probe "$plain" -D_GLIBCXX_USE_CXX11_ABI=0
harmless=(-ffast-math -D_GLIBCXX_ASSERTIONS -DGLM_FORCE_{INTRINSICS,EXPLICIT_CTOR,DEPTH_ZERO_TO_ONE})
if link_probe "$plain" -DGLM_FORCE_CTOR_INIT 2>/dev/null; then # It does from glm 1.0 on.
  harmless+=(-DGLM_FORCE_CTOR_INIT)
else
  refuses with_GLM_FORCE_CTOR_INIT link_probe "$plain" -DGLM_FORCE_CTOR_INIT
fi

echo "-- and draws the same bits under those that do not"
"${compile[@]}" "$root/tests/settings/game.cpp" "$plain" -pthread -o plain-game
./plain-game "${rigs[@]}" >expected
"${compile[@]}" "${harmless[@]}" "$root/tests/settings/game.cpp" "$plain" -pthread -o harmless-game
./harmless-game "${rigs[@]}" | diff expected -

echo "-- built from source, it draws the same bits under all of them"
cmake -S "$root/tests/settings" -B from-source -G Ninja -DCMAKE_EXPORT_COMPILE_COMMANDS=ON >/dev/null
cmake --build from-source
from-source/game "${rigs[@]}" | diff expected -
refuses without_GLIBCXX_DEBUG link_probe from-source/marrow/src/libmarrow.a
grep '"command".*pose_kernels\.cpp' from-source/compile_commands.json >flags
[[ $(grep -o ' -O[^ ]*' flags | tail -1) == ' -O3' && $(<flags) != *MARROW_ASSERTIONS* ]]
