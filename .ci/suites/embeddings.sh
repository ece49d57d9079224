#!/usr/bin/env bash
# Runs the tests that download an embedding model (91 or 480 MB each) from the Hugging Face hub.
set -euo pipefail
cd "$(dirname "$0")/../.."

.ci/cargo-test --profile dev --lib --test it -- --ignored embedding::
