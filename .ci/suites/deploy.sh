#!/usr/bin/env bash
# Tests deploy/ without a container engine or a Rust build. Needs Python 3.
# It uses Debian's nginx, unless BATON_TEST_NGINX names another.
set -euo pipefail
cd "$(dirname "$0")/../.."
source .ci/tools.sh

# Unpacked, not installed, because installing it would start a server on port 80 of every address.
if [ -z "${BATON_TEST_NGINX:-}" ]; then
  export BATON_TEST_NGINX=$tools/nginx/usr/sbin/nginx
  if [ ! -x "$BATON_TEST_NGINX" ]; then
    .ci/apt-install --no-upgrade libcrypt1 libpcre2-8-0 zlib1g
    download=$(mktemp -d)
    trap 'rm -rf "$download"' EXIT
    (cd "$download" && apt-get download -qq nginx)
    mkdir -p "$tools"
    dpkg-deb --extract "$download"/nginx_*.deb "$tools/nginx"
  fi
fi

.ci/with-postgres python3 -B -m unittest discover --start-directory tests/deploy
