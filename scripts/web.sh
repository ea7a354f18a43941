# shellcheck shell=bash disable=SC2154
# `./dev web`. `./dev` sources this file, and has its helpers.

use_emscripten() {
  ! command -v emcmake >/dev/null || return 0
  conda_prefix emscripten emscripten=4.0.9
  conda_prefix binaryen binaryen=121 # The one that comes with Emscripten there fails to link at -O3.
  export PATH=$root/build/tools/emscripten/bin:$PATH EM_BINARYEN_ROOT=$root/build/tools/binaryen
}

# Installs the tools of package.json, and makes what src/js knows of marrow.h.
prepare_javascript() {
  need nodejs:node npm:npm
  [[ $root/node_modules/.package-lock.json -nt $root/package-lock.json ]] || npm --prefix "$root" ci --no-audit --no-fund
  node "$root/scripts/describe_abi.mjs" "$root/include/marrow/marrow.h" "$root/src/js/generated"
}

build_wasm() (
  need cmake:cmake ninja-build:ninja git:git ca-certificates
  use_emscripten
  unpack_sources
  emcc -fsyntax-only -I"$root/include" "$root/src/js/generated/layouts.c"
  emcmake cmake -S "$root" --preset wasm -C "$root/build/sources/cache.cmake" -Wno-deprecated -Wno-dev >/dev/null
  cmake --build "$root/build/wasm" --target marrow_cli marrow_wasm
)

build_web() (
  cd "$root" || exit
  prepare_javascript
  build_wasm
  rm -rf build/web && mkdir -p build/web/package
  cat - build/wasm/marrow.js >build/web/marrow <<'END'
#!/usr/bin/env node
// A benchmark may end before the engine has optimised it, as it does a game in its first second.
if (process.argv[2] === "bench") require("node:v8").setFlagsFromString("--no-liftoff");
END
  chmod +x build/web/marrow
  cp build/wasm/marrow.wasm build/web

  npx tsc --project src/js
  cp build/wasm/module.wasm build/web/package/marrow.wasm
  cp src/js/package.json LICENSE build/web/package
  cp docs/web.md build/web/package/README.md
  npm pack --silent --pack-destination build/web ./build/web/package
  npx vite build --logLevel warn examples/web
  echo "Built build/web. The module is $(gzip -9c build/web/package/marrow.wasm | wc -c) bytes gzipped."
)

test_web() (
  cd "$root" || exit
  need chromium:chromium
  build release compare_picture
  node --test --test-concurrency=1 --test-reporter=spec tests/web/*.test.mjs
  conform build/web/marrow
  conform build/web/marrow --crowd 5
)

web() {
  [[ ${1:-} =~ ^(|--serve|--test)$ ]] || { usage >&2 && exit 2; }
  build_web
  case ${1:-} in
    --serve) cd "$root" && npx vite preview examples/web ;;
    --test) test_web ;;
  esac
}
