#!/usr/bin/env bash
# Fuzzes each reader for some seconds, under AddressSanitizer and UBSan: run.sh [SECONDS [READER...]]
set -euo pipefail
cd "$(dirname "$(realpath "$0")")/../.."
seconds=${1:-60}
readers=("${@:2}")
((${#readers[@]} > 0)) || readers=(json lsys xml cfg obj set glb png)

packaging/install.sh run test fuzz
cmake --preset fuzz >/dev/null
cmake --build build/fuzz --target treewright_fuzzer
for reader in "${readers[@]}"; do
  corpus=build/fuzz/corpus/$reader
  mkdir -p "$corpus"
  find tests/fixtures presets -name "*.$reader" -exec cp {} "$corpus" \;
  READER=$reader build/fuzz/treewright_fuzzer -max_total_time="$seconds" -timeout=20 \
    -artifact_prefix=build/fuzz/ -verbosity=0 -print_final_stats=1 "$corpus"
done
