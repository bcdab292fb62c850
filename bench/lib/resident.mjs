// Prints the MB that using a store adds to a fresh process: node resident.mjs DIR PROVIDER
import { queries, sessions } from "./chat.mjs";

const [dir, provider] = process.argv.slice(2);
const [asked, [{ messages }]] = [queries(100), sessions(20)];
const idle = process.memoryUsage.rss();
// Sampled, because on Linux `maxRSS` starts at the parent process's.
let peak = idle;
const sample = () => {
  peak = Math.max(peak, process.memoryUsage.rss());
};
setInterval(sample, 5).unref();
const { healthyStatus, PROVIDERS, withStore } = await import("./stores.mjs");

await withStore(dir, PROVIDERS[provider], async (memory) => {
  await memory.observe({ session: `resident-${provider}`, messages });
  await memory.settle();
  for (const query of asked) await memory.search({ query });
  await healthyStatus(memory);
  const added = process.memoryUsage.rss();
  sample();
  console.log(JSON.stringify({ added: (added - idle) / 2 ** 20, peak: (peak - idle) / 2 ** 20 }));
});
