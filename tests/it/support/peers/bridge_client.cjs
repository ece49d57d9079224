// The official TypeScript MCP client, over stdio. It plays each script with its agent, passing the ids
// back, and prints every result.
//
// Usage: bridge_client.cjs SCRIPTS COMMAND ARGUMENT..., where SCRIPTS is JSON: a list of messages for each agent.
"use strict";

const { Client } = require("@modelcontextprotocol/sdk/client/index.js");
const { StdioClientTransport } = require("@modelcontextprotocol/sdk/client/stdio.js");

async function main([scripts, command, ...args]) {
  const client = new Client({ name: "test", version: "1" });
  await client.connect(new StdioClientTransport({ command, args }));
  // From here on the client checks each result against its tool's output schema.
  await client.listTools();
  const call = async (name, input) => (await client.callTool({ name, arguments: input })).structuredContent;

  const { agents } = await call("a2a_list_agents", {});
  const results = [];
  for (const [index, messages] of JSON.parse(scripts).entries()) {
    let ids = {};
    for (const message of messages) {
      const result = await call("a2a_send_message", { agentId: agents[index].agentId, message, ...ids });
      ids = { taskId: result.taskId, contextId: result.contextId };
      results.push(result);
    }
  }
  await client.close();
  console.log(JSON.stringify(results));
}

main(process.argv.slice(2));
