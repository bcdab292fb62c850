// MCP over standard input and output: one line in, at most one line out. The core reads and words them.

/** Unlike `readline`, it ends none at U+2028, which may stand in a JSON string. */
async function* lines() {
  let rest = "";
  for await (const chunk of process.stdin.setEncoding("utf8")) {
    const parts = String(chunk).split("\n");
    parts[0] = rest + parts[0];
    rest = parts.pop() ?? "";
    yield* parts;
  }
  yield rest;
}

/** Ends when the input does, and all that was asked has been answered.
 * @param {import("./runtime.js").Runtime} runtime @param {unknown} caller */
export async function serve(runtime, caller) {
  /** @type {Set<Promise<unknown>>} */
  const open = new Set();
  /** @param {string} line */
  async function answer(line) {
    const reply = await runtime.perform(runtime.holders[0], runtime.step({ mcp: { line, caller } }));
    if (reply) process.stdout.write(`${JSON.stringify(reply)}\n`);
  }
  for await (const line of lines()) {
    const answered = answer(line).catch((error) => runtime.report("a request", error));
    open.add(answered);
    answered.then(() => open.delete(answered));
  }
  await Promise.all(open);
}
