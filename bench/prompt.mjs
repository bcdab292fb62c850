// npm run bench -- prompt: what Keepsake's default config adds to each request, in a real gateway.
import { bareHost } from "../tests/gateway/harness/host.mjs";
import { textOf } from "../tests/gateway/harness/model.mjs";

/** The characters of the first request of a chat. Nothing is stored yet, so it has no recall block. */
async function measure(host, chat) {
  await host.start();
  const [request] = await host.say(chat, "Hello.");
  await host.gateway.kill();
  return { "system prompt": textOf(request.messages[0]).length, "tool list": JSON.stringify(request.tools).length };
}

const host = await bareHost();
try {
  const bare = await measure(host, "one");
  await host.install();
  const installed = await measure(host, "two");
  const row = (part) => {
    const added = installed[part] - bare[part];
    return [
      part,
      { without: bare[part], with: installed[part], added, "tokens of 4 characters": Math.round(added / 4) },
    ];
  };
  console.table(Object.fromEntries(Object.keys(bare).map(row)));
} finally {
  await host.stop();
}
