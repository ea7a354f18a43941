#!/usr/bin/env bash
# Uses a finished build as a user would: outside the checkout, in each way that docs/building.md offers.
# usage: tests/packages.sh BUILD_FOLDER
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
build=$(cd "$1" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
cp -r "$root"/examples/{assets,c,game,minimal,renderers} .

# build_example EXAMPLE FOLDER CMAKE_ARGUMENT...
build_example() {
  cmake -S "$1" -B "$2" -G Ninja "${@:3}" >/dev/null
  cmake --build "$2"
}

draws_the_hero() {
  "$1" assets/hero.json assets/hero.atlas | tee printed
  grep -Eq '^batch: [1-9][0-9]* vertices, [1-9][0-9]* triangles' printed
}

echo "-- find_package, from an installed tree that was then moved"
cmake --install "$build" --prefix installed >/dev/null
mv installed moved
moved/bin/marrow info assets/hero.json >/dev/null
build_example minimal from-install -DCMAKE_PREFIX_PATH="$work/moved"
draws_the_hero from-install/minimal
build_example game game-build -DCMAKE_PREFIX_PATH="$work/moved"

echo "-- pkg-config, from C++ and from C"
read -ra flags <<<"$(PKG_CONFIG_PATH=$(dirname "$(find moved -name marrow.pc)") pkg-config --cflags --libs marrow)"
c++ -std=c++20 minimal/main.cpp "${flags[@]}" -o from-pkg-config
draws_the_hero ./from-pkg-config
cc -std=c99 c/main.c "${flags[@]}" -o from-c
./from-c assets/hero.json assets/hero.atlas | grep -E '[1-9][0-9]* triangles'

echo "-- find_package, from the tarball"
cpack --config "$build/CPackConfig.cmake" -G 'TGZ;DEB' -B packages >/dev/null
tar -xf packages/marrow-*.tar.gz
build_example minimal from-tarball -DCMAKE_PREFIX_PATH="$(echo "$work"/marrow-*)"
draws_the_hero from-tarball/minimal

echo "-- find_package, from the .deb"
dpkg -x packages/marrow_*.deb deb
build_example minimal from-deb -DCMAKE_PREFIX_PATH="$work/deb/usr"
draws_the_hero from-deb/minimal

echo "-- FetchContent, from the latest commit, into a Debug build that asks for Marrow unoptimised"
build_example minimal from-git -DMARROW_GIT_URL="file://$root" -DMARROW_GIT_TAG="$(git -C "$root" rev-parse HEAD)" \
  -DCMAKE_BUILD_TYPE=Debug -DCMAKE_CXX_FLAGS_DEBUG= -DMARROW_OPTIMIZE=OFF
draws_the_hero from-git/minimal
[[ $(<from-git/build.ninja) == *-DMARROW_ASSERTIONS* && $(<from-git/build.ninja) != *' -O3'* ]]
# A project that includes Marrow gets the library, and no program or test.
[[ $(grep -c '^build .*_LINKER__' from-git/build.ninja) == 2 ]]
