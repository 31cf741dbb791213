#!/usr/bin/env bash
# Lists the functions compiled for AVX2 whose sums are mostly done one at a time, and those that
# call a lambda or a function of a texel's place. Either means that a loop over lanes has lost its
# vectors. Clang inlines less than GCC, so try the portable build too: lanes.sh PROGRAM
set -euo pipefail

objdump --disassemble --demangle --no-show-raw-insn "${1:-build/release/treewright}" |
  awk '
    /^[0-9a-f]+ </ { name = /variant::avx2/ ? substr($0, 41, 150) : "" }
    name == "" { next }
    $2 ~ /^v(mul|add|sub)ss/ { ++single[name] }
    $2 ~ /^v(mul|add|sub)ps/ { ++packed[name] }
    $2 == "call" && /lambda/ { print "calls a lambda:", name }
    $2 == "call" && /\(glm::vec<2, float/ { print "calls", substr($0, index($0, "<"), 40), "in", name }
    END {
      for (name in single) {
        if (single[name] > 50 && single[name] > 2 * packed[name])
          print single[name], "single and", packed[name] + 0, "packed:", name
      }
    }' | sed 's/tw:://g; s/(anonymous namespace):://g' | sort -u
