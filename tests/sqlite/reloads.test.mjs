// bench/soak.mjs runs the same for 20,000 turns, and measures memory too.
import assert from "node:assert/strict";
import { test } from "node:test";
import { soak } from "../support/soak.mjs";

test("twenty reloads amid turns leave no worker, timer or open file behind", async () => {
  const { samples, workersLeft } = await soak({ turns: 200, reloads: 20 });
  const [early, late] = [samples.slice(0, 10), samples.slice(10)];
  // A backup has a worker and files of its own for a moment, so the least counts.
  const least = (some) => ["workers", "timers", "files"].map((name) => Math.min(...some.map((sample) => sample[name])));
  assert.deepEqual(least(late), least(early));
  assert.deepEqual([workersLeft, samples.at(-1).warnings], [0, 0]);
  assert.ok(samples.at(-1).messages >= 200);
});
