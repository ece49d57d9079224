// @ag-ui/client on a pipe. Each line in is a run, with a user message if it has `content`. Each line out is the thread,
// when its last message is the text `watch` or when the run is over.
const { randomUUID } = require("node:crypto");
const { createInterface } = require("node:readline");
const { HttpAgent } = require("@ag-ui/client");
const { EventSchema } = require("@ag-ui/core/schemas");

const agent = new HttpAgent({ url: process.argv[2], threadId: "ada" });
const report = (stage, messages) =>
  console.log(JSON.stringify([stage, messages.map(({ activityType, role, content }) => [activityType ?? role, content])]));
// The client forgives some faults with only a warning.
console.warn = (...warning) => console.log(JSON.stringify(["warning", String(warning)]));

async function converse() {
  for await (const line of createInterface({ input: process.stdin })) {
    const { content, watch } = JSON.parse(line);
    if (content) agent.addMessage({ id: randomUUID(), role: "user", content });
    const subscriber = {
      onEvent: ({ event }) => void (EventSchema.safeParse(event).success || console.warn(JSON.stringify(event))),
      onMessagesChanged: ({ messages }) => void (watch && messages.at(-1).content === watch && report("writing", messages)),
    };
    await agent.runAgent({}, subscriber);
    report("finished", agent.messages);
  }
}

converse();
