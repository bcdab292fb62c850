// Timing, and the printing of results.
import { setTimeout as sleep } from "node:timers/promises";

const TICK = 10;

export const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
export const quantile = (values, share) => values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1];

export async function timed(work) {
  const start = performance.now();
  const value = await work();
  return { value, ms: performance.now() - start };
}

/** The most that a 10 ms timer is late while `work` runs, in ms. */
export async function lateness(work) {
  let [last, worst] = [performance.now(), 0];
  const timer = setInterval(() => {
    const now = performance.now();
    [last, worst] = [now, Math.max(worst, now - last - TICK)];
  }, TICK);
  try {
    await work();
    // A stall at the very end shows only at the next tick.
    await sleep(2 * TICK);
    return worst;
  } finally {
    clearInterval(timer);
  }
}

export const progress = (line) => console.error(`[${process.uptime().toFixed(0).padStart(4)} s] ${line}`);

/** Prints a Markdown table whose first row is its head. */
export function table(title, [head, ...rows]) {
  const cell = (value) => (typeof value === "number" ? value.toFixed(1) : (value ?? ""));
  const lines = [head, head.map(() => "---"), ...rows].map((row) => `| ${row.map(cell).join(" | ")} |`);
  console.log(`\n${title}\n\n${lines.join("\n")}`);
}
