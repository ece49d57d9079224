# The "client" that the MCP conformance suite runs. It leaves the server's address and the
# scenario's context in a file, and exits once the test has removed that file.
printf '%s\n%s' "$1" "$MCP_CONFORMANCE_CONTEXT" > giving
mv giving given
while [ -e given ]; do sleep 0.1; done
