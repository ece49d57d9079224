// The shapes that the server's routes give. Only the type checker reads this file.

/**
 * @typedef {{assistant: string | null, inspector: boolean, sender: string | null, refusal: string | null}} Session
 * @typedef {{title: string, payload?: string, url?: unknown}} Button
 * @typedef {{html: string | null, buttons: Button[] | null, image: string | null, data: unknown}} Reply
 *
 * @typedef {object} ChatTurn
 * @property {number} start
 * @property {number} at
 * @property {string | null} tag
 * @property {boolean} sensitive
 * @property {Reply[]} replies
 * @property {number | null} millis
 * @property {string | null} [text] Only operators are given it.
 *
 * @typedef {object} Trace
 * @property {"payload" | "local" | "model" | null} source
 * @property {Happening[]} happenings
 * @property {Level[]} stack
 * @property {Record<string, unknown>} slots
 * @property {Record<string, unknown>} before
 *
 * @typedef {ChatTurn & Trace} Turn
 * @typedef {{flow: string, step: string, origin: string, interrupted: boolean, waiting: string | null, edited: boolean}} Level
 *
 * @typedef {object} Call
 * @property {"call"} kind
 * @property {string | null} id
 * @property {string} to
 * @property {string} name
 * @property {unknown} sent
 * @property {unknown} received
 * @property {"pending" | "completed" | "failed" | "unknown"} verdict
 * @property {number | null} millis
 * @property {[number, number] | null} tokens
 *
 * @typedef {Call
 *   | {kind: "understood", commands: string[], intent: string | null, failure: string | null}
 *   | {kind: "flow", flow: string, change: string}
 *   | {kind: "step", flow: string, step: string}
 *   | {kind: "branch", flow: string, branch: number, condition: string | null}
 *   | {kind: "failure", flow: string, step: string, reason: string}
 *   | {kind: "slot", name: string, value: unknown}
 *   | {kind: "reply", author: string | null, text: string}
 *   | {kind: "note", text: string}} Happening
 *
 * @typedef {{file: string, line: number | null, column: number | null, severity: string, message: string, help: string, source: string | null}} Diagnostic
 *
 * @typedef {object} Project
 * @property {{id: string, description: string, pattern: boolean}[]} flows
 * @property {{name: string, sensitive: boolean, built_in: boolean}[]} slots
 * @property {{count: number, problems: Diagnostic[]} | null} reloads Present under `--watch`.
 *
 * @typedef {{x: number, y: number, width: number, height: number}} Box Placed by its centre.
 * @typedef {Box & {id: string, kind: string, label: string, detail: string}} GraphNode
 * @typedef {object} GraphEdge
 * @property {string} from
 * @property {string} to
 * @property {boolean} trouble Whether it is followed after a failure.
 * @property {number} branch
 * @property {[number, number][]} points
 * @property {(Box & {lines: string[], detail: string}) | null} label
 * @typedef {{width: number, height: number, nodes: GraphNode[], edges: GraphEdge[]}} Graph
 *
 * @typedef {{id: string, at: number, flow: string | null, text: string | null}} Listed
 */

export {};
