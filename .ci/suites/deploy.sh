#!/usr/bin/env bash
# Tests deploy/ without a container engine or a Rust build. Needs Python 3.
# It uses Debian's nginx, unless BATON_TEST_NGINX names another.
set -euo pipefail
cd "$(dirname "$0")/../.."
source .ci/tools.sh

unpacked BATON_TEST_NGINX nginx libcrypt1 libpcre2-8-0 zlib1g
.ci/with-postgres python3 -B -m unittest discover --start-directory tests/deploy
