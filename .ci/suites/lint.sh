#!/usr/bin/env bash
# Lints all Python and JavaScript, and checks the types of what is not a test. Needs Python 3 and npm.
set -euo pipefail
cd "$(dirname "$0")/../.."
source .ci/tools.sh

venv LINTERS ruff==0.17.8 mypy==2.5.0
npm_packages

"$LINTERS/bin/ruff" check --no-cache
"$LINTERS/bin/ruff" format --no-cache --check --quiet
"$LINTERS/bin/mypy" --cache-dir "$tools/mypy" src/clients/actions benches
.ci/node_modules/.bin/eslint --config .ci/eslint.config.mjs src tests .ci/eslint.config.mjs
.ci/node_modules/.bin/tsc --project .ci/tsconfig.json
