#!/usr/bin/env bash
# Drives the page in headless Chromium, which it installs from Debian if need be. Needs npm.
set -euo pipefail
cd "$(dirname "$0")/../.."

command -v chromium >/dev/null || .ci/apt-install chromium
source .ci/tools.sh
npm_packages

.ci/cargo-test --test it -- --ignored browser::
