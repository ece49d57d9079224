#!/usr/bin/env bash
# Runs the tests that download the embedding model (91 MB each) from the Hugging Face hub.
set -euo pipefail
cd "$(dirname "$0")/../.."

.ci/cargo-test --test it -- --ignored embedding::
