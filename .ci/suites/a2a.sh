#!/usr/bin/env bash
# Runs baton against the official A2A SDKs. Needs Python 3.
set -euo pipefail
cd "$(dirname "$0")/../.."
tools=$PWD/target/ci

python_with() {
  local venv=$tools/a2a-$1
  if [ ! -e "$venv/installed" ]; then
    python3 -m venv "$venv"
    "$venv/bin/pip" install --quiet "a2a-sdk[http-server]==$1" uvicorn==0.58.0
    touch "$venv/installed"
  fi
}

python_with 0.3.26
python_with 1.4.1
export BATON_TEST_PYTHON_A2A_0_3=$tools/a2a-0.3.26/bin/python
export BATON_TEST_PYTHON_A2A_1=$tools/a2a-1.4.1/bin/python

cargo test --test it -- --ignored interop::a2a
