#!/usr/bin/env bash
# Runs baton against the official MCP SDKs and the conformance suite. Needs Python 3 and npm, and
# either Node 22 or later or micromamba to fetch it.
set -euo pipefail
cd "$(dirname "$0")/../.."
tools=$PWD/target/ci

python_with() {
  local venv=$tools/mcp-$1
  if [ ! -e "$venv/installed" ]; then
    python3 -m venv "$venv"
    "$venv/bin/pip" install --quiet "mcp==$1"
    touch "$venv/installed"
  fi
}

python_with 1.30.0
python_with 2.4.1
export BATON_TEST_PYTHON_MCP_1=$tools/mcp-1.30.0/bin/python
export BATON_TEST_PYTHON_MCP_2=$tools/mcp-2.4.1/bin/python

everything=2026.8.31
conformance=0.2.0-alpha.12
packages=$tools/mcp-node-$everything-$conformance
if [ ! -e "$packages/installed" ]; then
  mkdir -p "$packages"
  npm install --silent --ignore-scripts --prefix "$packages" \
    "@modelcontextprotocol/server-everything@$everything" "@modelcontextprotocol/conformance@$conformance"
  touch "$packages/installed"
fi
export BATON_TEST_MCP_PACKAGES=$packages/node_modules/@modelcontextprotocol

BATON_TEST_NODE=$(command -v node)
if [ "$(node -p 'parseInt(process.versions.node)')" -lt 22 ]; then
  BATON_TEST_NODE=$tools/node-26.10.0/bin/node
  [ -x "$BATON_TEST_NODE" ] ||
    micromamba create --quiet --yes --prefix "$tools/node-26.10.0" --channel conda-forge nodejs=26.10.0
fi
export BATON_TEST_NODE

cargo test --test it -- --ignored interop::mcp
