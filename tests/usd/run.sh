#!/usr/bin/env bash
# Has OpenUSD check exported trees and draw them, and compares its pictures with the viewport's:
# tests/usd/run.sh [TREE...]. It needs micromamba, to install OpenUSD from conda-forge.
set -euo pipefail
cd "$(dirname "$(realpath "$0")")/../.."

packaging/install.sh test
packaging/run.sh --version
[[ -x build/openusd/bin/usdchecker ]] ||
  micromamba create -q -y -p "$PWD/build/openusd" -c conda-forge openusd=25.11 numpy
(($# > 0)) || set -- apple stylised_tree
PATH=$PWD/build/openusd/bin:$PATH xvfb-run -a python tests/usd/likeness.py "$@"
