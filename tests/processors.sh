#!/usr/bin/env bash
# Checks, under qemu, that each kind of x86-64 processor gets the best kernels that it can run, and runs them.
# usage: tests/processors.sh PROGRAM
set -euo pipefail
rig=$(dirname "$0")/../examples/assets/hero.json
program=$1
[[ $(uname -m) == x86_64 ]] || { echo "Skipping the x86-64 processors: the program is for $(uname -m)" && exit; }

# chooses SET PROCESSOR
chooses() {
  local report
  echo "-- $2: $1"
  report=$(qemu-x86_64 -cpu "$2" "$program" bench "$rig" --count 21 --frames 3 --json)
  [[ $report == *"\"simd\":\"$1\""* ]] || { echo "$report" && exit 1; }
}

chooses scalar Conroe
chooses scalar Penryn # SSE4.1 without SSE4.2
chooses sse4 Nehalem  # No AES
chooses avx2 max,-aes,-pclmulqdq,-avx512f
for feature in avx2 fma f16c bmi2 xsave; do chooses sse4 "max,-$feature"; done
