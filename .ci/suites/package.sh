#!/usr/bin/env bash
# Packages the crate, installs the package outside the checkout, and holds Ace's conversation with it.
set -euo pipefail
cd "$(dirname "$0")/../.."

outside=$(mktemp -d)
trap 'rm -rf "$outside"' EXIT
mkdir "$outside/source"

cargo package --locked --no-verify --allow-dirty --target-dir "$outside"
# Fresh times on the files make cargo build them, whatever it has built before.
tar --extract --touch --file "$outside"/package/baton-*.crate --directory "$outside/source" --strip-components 1
# The dependencies that the other suites built serve here too.
cargo install --locked --profile test --path "$outside/source" --root "$outside" --target-dir target
rm -r "$outside/source"

BATON_TEST_BINARY=$outside/bin/baton .ci/cargo-test --test it -- the_readme_shows_what_ace_really_says
