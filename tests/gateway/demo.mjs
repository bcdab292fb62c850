// What `npm start` shows: a fact told in one chat reaches the model in another, across a crash.
import { styleText } from "node:util";
import { installHost, recalled } from "./harness/host.mjs";

const FACT = "My sister Ines keeps bees on her roof in Porto.";
const QUESTION = "What does my sister keep on her roof?";

const step = (text) => console.log(`\n${styleText("bold", text)}`);
const show = (text) => console.log(text.replace(/^/gm, "   "));

console.log("Keepsake in a real OpenClaw gateway, on loopback, in a scratch home.");
console.log("The model is scripted, so no key is needed: what matters is what it is sent.");

step("1. Install the packed plugin and start the gateway");
const host = await installHost();
try {
  await host.start();

  step("2. Tell it something in one chat");
  show(`you: ${FACT}`);
  await host.say("first", FACT);
  await host.stored(FACT);

  step("3. Kill the gateway with SIGKILL and start it again");
  await host.gateway.kill();
  await host.start();

  step("4. Ask in another chat");
  show(`you: ${QUESTION}`);
  const [request] = await host.say("second", QUESTION);
  const block = recalled(request);
  if (!block.includes(FACT)) throw new Error(`The fact did not reach the model.\n${host.gateway.log()}`);

  step("The request to the model now carries:");
  show(styleText("green", block));
} finally {
  await host.stop();
}
