#!/usr/bin/env bash
# Checks the one cargo feature.
set -euo pipefail
cd "$(dirname "$0")/../.."

cargo clippy --locked --all-targets --features otlp -- --deny warnings
.ci/cargo-test --features otlp --test it -- operations::
