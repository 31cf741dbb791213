#!/usr/bin/env bash
# Lists the functions compiled for AVX2 whose sums are mostly done one at a time, and those that
# call a lambda. Either means that a loop over lanes has lost its vectors: lanes.sh PROGRAM
set -euo pipefail

objdump --disassemble --demangle --no-show-raw-insn "${1:-build/release/treewright}" |
  awk '
    /^[0-9a-f]+ </ { name = /variant::avx2/ ? substr($0, 41, 150) : "" }
    name == "" { next }
    $2 ~ /^v(mul|add|sub)ss/ { ++single[name] }
    $2 ~ /^v(mul|add|sub)ps/ { ++packed[name] }
    $2 == "call" && /lambda/ { print "calls a lambda:", name }
    END {
      for (name in single) {
        if (single[name] > 50 && single[name] > 2 * packed[name])
          print single[name], "single and", packed[name] + 0, "packed:", name
      }
    }' | sed 's/tw:://g; s/(anonymous namespace):://g' | sort -u
