// socket.io-client on a pipe: each line in is an event to emit, and each line out is one received.
const { createInterface } = require("node:readline");
const { io } = require("socket.io-client");

const [url, options] = process.argv.slice(2);
const socket = io(url, { reconnection: false, ...JSON.parse(options) });
const report = (event, data) => console.log(JSON.stringify([event, data]));

socket.on("connect", () => report("connect", socket.id));
socket.on("connect_error", (error) => report("connect_error", error.message));
socket.on("disconnect", (reason) => report("disconnect", reason));
socket.onAny(report);

createInterface({ input: process.stdin })
  .on("line", (line) => socket.emit(...JSON.parse(line)))
  .on("close", () => process.exit());
