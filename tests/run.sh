#!/usr/bin/env bash
# Installs what is missing, builds with warnings as errors, and runs the tests.
# Arguments go to ctest: tests/run.sh -R Wind
set -euo pipefail
cd "$(dirname "$(realpath "$0")")/.."

tests/install.sh
cmake --preset release -DTREEWRIGHT_TESTS=ON -DCMAKE_COMPILE_WARNING_AS_ERROR=ON
cmake --build --preset release --parallel "$(nproc)"
ctest --preset release --parallel "$(nproc)" "$@"
