#!/usr/bin/env bash
# Tests the promises on PostgreSQL and across replicas, and runs a short version of the fault script.
set -euo pipefail
cd "$(dirname "$0")/../.."
source .ci/tools.sh

cargo build --locked --profile test
.ci/with-postgres python3 tests/faults --kills 10

# A check that cannot fail proves nothing, so each of these counts must catch its sabotage.
report=$(.ci/with-postgres python3 tests/faults --kills 10 --store postgres --sabotage) && exit 1
for count in 'turns lost' 'effects doubled' 'conversations stuck' 'undos lost' 'off their version'; do
    grep -E "$count +[1-9]" <<<"$report"
done

unpacked BATON_TEST_PGBOUNCER pgbouncer libc-ares2 libevent-2.1-7 libpam0g
.ci/with-postgres .ci/cargo-test --test it -- --ignored postgres::
