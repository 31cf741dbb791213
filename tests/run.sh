#!/usr/bin/env bash
# Installs what is missing, builds with warnings as errors, and runs the tests.
# Arguments go to ctest: tests/run.sh -R Wind
set -euo pipefail
cd "$(dirname "$(realpath "$0")")/.."

packaging/install.sh run test
# Khronos publishes its glTF validator only there.
npm install --prefix build/npm --silent --ignore-scripts --prefer-offline gltf-validator@2.0.0-dev.3.10
cmake --preset release -DTREEWRIGHT_TESTS=ON -DCMAKE_COMPILE_WARNING_AS_ERROR=ON
cmake --build --preset release --parallel "$(nproc)"
ctest --preset release --parallel "$(nproc)" "$@"
