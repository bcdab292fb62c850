// Turns and reloads in one process, and what it holds after each reload.
import { readdirSync } from "node:fs";
import { getHeapSpaceStatistics } from "node:v8";
import { direct, Host, web } from "./host.mjs";

const CITIES = ["Porto", "Ghent", "Lyon", "Turin", "Graz"];

export async function soak({ turns, reloads }, onSample = () => {}) {
  const [stops, samples, workers] = [[], [], new Set()];
  const track = (worker) => workers.add(worker.once("exit", () => workers.delete(worker)));
  process.on("worker", track);
  const host = new Host({ after: (stop) => stops.push(stop) });
  for (let reload = 0, turn = 0; reload < reloads; reload++) {
    // A change of config gives a new runtime, and none gives the same.
    await host.reload({ config: { maxLogEntries: 100 + (reload >> 1) } });
    for (let chat; turn < (turns * (reload + 1)) / reloads; turn++) {
      if (!chat || turn % 10 === 0) {
        if (chat) host.transcript(chat).length = 0;
        chat = turn % 20 ? web() : direct(String(200 + (turn % 7)));
      }
      await host.turn(
        chat,
        `I live in ${CITIES[Math.floor(turn / 100) % 5]}. Where is parcel ${turn % 500}?`,
        `Parcel ${turn % 500} left at ${turn}.`,
      );
    }
    const [{ count }] = await host.rows("SELECT count(*) AS count FROM message");
    globalThis.gc?.();
    const { rss, heapUsed } = process.memoryUsage();
    // V8 widens its young generation in steps under steady work, whatever is kept.
    const young = getHeapSpaceStatistics().find((space) => space.space_name === "new_space").physical_space_size;
    const timers = process.getActiveResourcesInfo().filter((kind) => kind === "Timeout").length;
    const files = process.platform === "linux" ? readdirSync("/proc/self/fd").length : 0;
    samples.push({
      turn,
      messages: count,
      rss,
      rssLessYoung: rss - young,
      heapUsed,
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
