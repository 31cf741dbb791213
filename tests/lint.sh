#!/usr/bin/env bash
# Checks the format of every source file and runs each language's linter.
set -euo pipefail
cd "$(dirname "$(realpath "$0")")/.."

packaging/install.sh run test lint
sources() { git ls-files -z --cached --others --exclude-standard -- "$@"; }
sources '*.cpp' '*.c' '*.h' | xargs -0 clang-format-19 --dry-run --Werror
sources '*.sh' .ci/run | xargs -0 shellcheck
sources '*.py' | xargs -0 /usr/bin/python3 -m flake8 --max-line-length 100
sources '*.py' | xargs -0 mypy --strict --ignore-missing-imports --cache-dir build/mypy

tests/engines/lint.sh

# clang-tidy spends most of its time in library headers, so it reads the sources in batches.
cmake --preset lint >/dev/null
cmake --build build/lint --target glad >/dev/null
run-clang-tidy-19 -quiet -p build/lint -j "$(nproc)" '/Unity/' 2>&1 |
  grep -vE '^(\[ *[0-9]+/[0-9]+\]|[0-9]+ warnings? generated|$)'
echo "Lint passed."
