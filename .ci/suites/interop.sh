#!/usr/bin/env bash
# Runs baton against the official MCP, A2A and Rasa SDKs, Google's ADK, socket.io-client and the MCP conformance suite,
# and follows the tutorial. Needs Python 3, npm, and either Node 22 or later or micromamba to fetch it.
# An argument picks the tests, as in `clients::a2a::interop`.
set -euo pipefail
cd "$(dirname "$0")/../.."
source .ci/tools.sh

venv BATON_TEST_MCP_1 mcp==1.30.0
venv BATON_TEST_MCP_2 mcp==2.4.1
venv BATON_TEST_A2A_0_3 'a2a-sdk[http-server]==0.3.26' uvicorn==0.58.0
venv BATON_TEST_A2A_1 'a2a-sdk[http-server]==1.4.1' uvicorn==0.58.0
venv BATON_TEST_ADK 'google-adk[a2a]==2.17.1' a2a-sdk==1.4.1 uvicorn==0.58.0
venv BATON_TEST_RASA_SDK rasa-sdk==3.21.1
npm_packages

export BATON_TEST_NODE=node
if [ "$(node -p 'parseInt(process.versions.node)')" -lt 22 ]; then
  BATON_TEST_NODE=$tools/node-26.10.0/bin/node
  [ -x "$BATON_TEST_NODE" ] ||
    micromamba create --quiet --yes --prefix "$tools/node-26.10.0" --channel conda-forge nodejs=26.10.0
fi

.ci/cargo-test --test it -- --ignored "${1:-interop::}"
