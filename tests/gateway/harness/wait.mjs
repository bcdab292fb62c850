import { setTimeout as sleep } from "node:timers/promises";

/** Polls `check` until it gives something truthy. The limit only ends a hang; it is not a speed target. */
export async function waitFor(check, what, timeoutMs = 60_000) {
  for (const deadline = Date.now() + timeoutMs; Date.now() < deadline; await sleep(100)) {
    const value = await check();
    if (value) return value;
  }
  throw new Error(`timed out waiting for ${what}`);
}
