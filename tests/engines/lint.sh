#!/usr/bin/env bash
# Lints and type-checks the JavaScript, beside the packages that it imports.
set -euo pipefail
cd "$(dirname "$(realpath "$0")")/../.."

tests/engines/install_npm.sh
mkdir -p build/engines/lint
cp tests/engines/*js build/engines/lint
cp data/engines/three.js build/engines/lint/treewright.js
cd build/engines/lint
../node_modules/.bin/eslint .
../node_modules/.bin/tsc --noEmit --allowJs --checkJs --strict --skipLibCheck --target esnext \
  --module esnext --moduleResolution bundler three_*js treewright.js
