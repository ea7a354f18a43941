#!/usr/bin/env bash
# Checks that the shared library exports every C function of the static one, and nothing else.
# usage: exports.sh NM STATIC_LIBRARY SHARED_LIBRARY
set -euo pipefail
wanted=$("$1" --defined-only --format=just-symbols "$2" | grep -x 'marrow_[a-z_]*' | sort)
[[ $wanted == *marrow_version* ]]
diff <(echo "$wanted") <("$1" --defined-only --format=just-symbols --dynamic "$3" | sort)
