// Turns and reloads in one process, and what it holds after each stretch of them.
import { readdirSync, statSync } from "node:fs";
import { getHeapSpaceStatistics } from "node:v8";
import { direct, Host, web } from "./host.mjs";
import { database } from "./store.mjs";

const CITIES = ["Porto", "Ghent", "Lyon", "Turin", "Graz"];

/** The sums for all threads. `external` is the wasm memories and the buffers. */
async function heaps(workers) {
  // An idle worker does not keep the process alive while it is asked.
  const waiting = setInterval(() => {}, 1_000);
  const others = await Promise.all([...workers].map((worker) => worker.getHeapStatistics().catch(() => ({}))));
  clearInterval(waiting);
  const sum = (name) => others.reduce((all, heap) => all + (heap[name] ?? 0), 0);
  const { rss, heapUsed, external } = process.memoryUsage();
  const spaces = getHeapSpaceStatistics().reduce((all, space) => all + space.physical_space_size, 0);
  const [reserved, wasm] = [spaces + sum("total_physical_size"), external + sum("external_memory")];
  return { rss, heapUsed, workerHeap: sum("used_heap_size"), reserved, external: wasm, rest: rss - reserved - wasm };
}

/** Each of the first `reloads` stretches begins with a reload. `padding` is added to every answer. */
export async function soak({ turns, reloads, stretches = reloads, padding = "" }, onSample = () => {}) {
  const [stops, samples, workers] = [[], [], new Set()];
  const track = (worker) => workers.add(worker.once("exit", () => workers.delete(worker)));
  process.on("worker", track);
  const host = new Host({ after: (stop) => stops.push(stop) });
  for (let stretch = 0, turn = 0; stretch < stretches; stretch++) {
    // A change of config gives a new runtime, and none gives the same.
    if (stretch < reloads) await host.reload({ config: { maxLogEntries: 100 + (stretch >> 1) } });
    for (let chat; turn < (turns * (stretch + 1)) / stretches; turn++) {
      if (!chat || turn % 10 === 0) {
        if (chat) host.transcript(chat).length = 0;
        chat = turn % 20 ? web() : direct(String(200 + (turn % 7)));
      }
      await host.turn(
        chat,
        `I live in ${CITIES[Math.floor(turn / 100) % 5]}. Where is parcel ${turn % 500}?`,
        `Parcel ${turn % 500} left at ${turn}.${padding}`,
      );
    }
    const [{ count }] = await host.rows("SELECT count(*) AS count FROM message");
    globalThis.gc?.();
    const timers = process.getActiveResourcesInfo().filter((kind) => kind === "Timeout").length;
    const files = process.platform === "linux" ? readdirSync("/proc/self/fd").length : 0;
    samples.push({
      turn,
      messages: count,
      ...(await heaps(workers)),
      store: statSync(database(host.dir)).size,
      workers: workers.size,
      timers,
      files,
      warnings: host.warnings.length,
    });
    onSample(samples.at(-1));
  }
  for (const stop of stops) await stop();
  process.off("worker", track);
  return { samples, workersLeft: workers.size };
}
