#!/bin/sh
# baton keeps a token of its own making in the project, which a container may be unable to write.
# This keeps one in the volume instead.
set -eu

if [ "${1:-}" = run ] && [ -z "${BATON_TOKEN:-}" ]; then
    file=$HOME/token
    [ -s "$file" ] || (umask 077 && od -An -v -N32 -tx1 /dev/urandom | tr -d ' \n' >"$file")
    BATON_TOKEN=$(cat "$file")
    export BATON_TOKEN
fi
exec baton "$@"
