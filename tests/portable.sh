#!/usr/bin/env bash
# Runs the tests on the build for any Linux, which uses Clang and libc++. Arguments go to ctest.
set -euo pipefail
cd "$(dirname "$(realpath "$0")")/.."

tests/install.sh
packaging/install.sh static portable
packaging/static/fetch.sh tests
cmake --preset portable -DTREEWRIGHT_TESTS=ON
cmake --build --preset portable --parallel "$(nproc)"
ctest --preset portable --parallel "$(nproc)" "$@"
