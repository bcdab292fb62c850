// A process that writes until it is stopped. It prints what it begins, and what was acknowledged.
import { writeSync } from "node:fs";
import { open } from "../../js/memory.js";

const { dir, config, name, count = Infinity, mixed, apart, settles } = JSON.parse(process.argv[2]);
const tell = (event, id) => writeSync(1, `${event} ${id}\n`);
tell("opening", name);
const memory = await open({ dir, config });
const CITIES = ["Porto", "Ghent", "Lyon", "Turin"];

for (let n = 0; n < count; n++) {
  const id = `${name}x${n}`;
  const caller = { channel: "test", sender: apart ? `${name}-${n % 50}` : String(n % 3) };
  const text = `I live in ${CITIES[n % CITIES.length]}. The parcel is ${id}.`;
  await memory.observe({ session: name, caller, messages: [{ id, role: "user", text }] });
  tell("stored", id);
  if (!mixed) continue;
  const { details } = await memory.tool("memory_store", { content: `Locker ${id}z` }, { channel: "test", sender: id });
  await memory.tool("memory_forget", { memoryId: details.id }, { channel: "test", sender: id }).then((result) => {
    tell(result.details.error ? "failed" : "forgot", `${id}z`);
  });
  if (n % 2 === 0) await memory.command("/memory-dream --force");
}
if (settles) await memory.settle().then(() => tell("settled", name));
await memory.close();
