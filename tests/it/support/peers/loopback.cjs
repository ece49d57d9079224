// Preloaded into Node servers that would listen on every interface: binds them to loopback, and
// prints the address.
//
// Passing a host to `listen` would make binding asynchronous, and these servers read their port
// straight after the call. So the address is replaced one step lower.
"use strict";

const { Server } = require("node:net");

const bind = Server.prototype._listen2;
if (typeof bind !== "function") {
  throw new Error("this version of Node cannot be kept to loopback");
}

Server.prototype._listen2 = function (_address, port, _family, ...rest) {
  bind.call(this, "127.0.0.1", port, 4, ...rest);
  const { address, port: bound } = this.address();
  console.error(`Listening on http://${address}:${bound}/mcp`);
};
