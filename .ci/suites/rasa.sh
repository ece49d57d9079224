#!/usr/bin/env bash
# Runs baton against the real rasa-sdk and socket.io-client.
# Needs Python 3 and npm.
set -euo pipefail
cd "$(dirname "$0")/../.."
tools=$PWD/target/ci

sdk=3.21.1
export BATON_TEST_RASA_VENV=$tools/rasa-sdk-$sdk
if [ ! -e "$BATON_TEST_RASA_VENV/installed" ]; then
  python3 -m venv "$BATON_TEST_RASA_VENV"
  "$BATON_TEST_RASA_VENV/bin/pip" install --quiet "rasa-sdk==$sdk"
  touch "$BATON_TEST_RASA_VENV/installed"
fi

client=4.8.4
packages=$tools/socket.io-client-$client
if [ ! -e "$packages/installed" ]; then
  mkdir -p "$packages"
  npm install --silent --ignore-scripts --prefix "$packages" "socket.io-client@$client"
  touch "$packages/installed"
fi
export BATON_TEST_RASA_PACKAGES=$packages/node_modules

cargo test --locked --test it -- --ignored interop::rasa_sdk interop::socketio
