#!/bin/sh
# usage: out_of_memory.sh PROGRAM RIG
# A million characters do not fit in 200 MB. The program must say so and fail, and not abort.
# shellcheck disable=SC3045 # Every shell on Linux has `ulimit -v`.
said=$(ulimit -v 200000 && "$1" bench "$2" --count 1000000 2>&1)
status=$?
echo "$said"
[ $status = 1 ] && [ "$said" = "marrow: out of memory" ]
