#!/usr/bin/env bash
# Installs what the tests need.
set -euo pipefail
cd "$(dirname "$(realpath "$0")")/.."

packaging/install.sh run test
# Khronos publishes its glTF validator only there.
npm install --prefix build/npm --silent --ignore-scripts --prefer-offline gltf-validator@2.0.0-dev.3.10
