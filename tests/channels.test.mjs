// Groups, threads and people, as each channel shows them.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { keepsake } from "./support/cli.mjs";
import { direct, Host, owner, web } from "./support/host.mjs";
import { offline } from "./support/store.mjs";

const SECRET = "I am interviewing at Norvale";
const QUESTION = "where am I interviewing?";
const IN_MAIN = { groupScope: "main" };
const inMain = (channel, chat, sender, from, more) => ({
  key: owner.key,
  channel,
  chat,
  sender,
  from,
  owner: true,
  ...more,
});
const discord = (chat, sender, more) => ({
  key: `agent:main:discord:channel:${chat}`,
  channel: "discord",
  chat,
  sender,
  from: `discord:channel:${chat}`,
  owner: false,
  ...more,
});
const thread = (chat, parent, sender) =>
  discord(chat, sender, { thread: chat, inbound: parent && { ChatType: "channel", ThreadParentId: parent } });

/** All that a chat learns of interviews, by recall, by tool and by command. */
async function seenBy(host, chat) {
  host.transcript(chat).length = 0;
  const turn = await host.begin(chat, QUESTION);
  const { content } = await turn.call("memory_recall", { query: "interviewing", threshold: 0 });
  await turn.end();
  return [turn.recalled, content[0].text, await host.command(chat, "/memory-search interviewing")];
}

test("a group in the main session is told nothing private, and a direct chat still is", async (t) => {
  const host = new Host(t, { session: IN_MAIN });
  await host.turn(web(), SECRET);
  for (const chat of [
    inMain("whatsapp", "120363001@g.us", "+15550001", "120363001@g.us"),
    inMain("signal", "AbC+/=", "+15550001", "group:AbC+/="),
    inMain("googlechat", "spaces/X", "users/1", "googlechat:users/1", { inbound: { ChatType: "channel" } }),
    inMain("feishu", "oc_1", "ou_1", "feishu:ou_1"),
    inMain("unheard-of", "lobby", "ines", "lobby"),
  ]) {
    assert.doesNotMatch((await seenBy(host, chat)).join(), /Norvale/, chat.channel);
    await host.turn(chat, `The ${chat.channel} picnic is at Heron Meadow.`);
    assert.match(
      (await host.scopesOf(`${chat.channel} picnic`)).join(),
      new RegExp(`^main/group/${chat.channel}/[^,]+$`),
    );
  }
  for (const chat of [
    inMain("whatsapp", "+15550001", "+15550001", "+15550001"),
    inMain("signal", "+15550001", "+15550001", "signal:+15550001"),
    inMain("discord", "900", "ines", "discord:ines"),
    inMain("googlechat", "spaces/Y", "users/1", "googlechat:users/1", { inbound: { ChatType: "direct" } }),
  ]) {
    for (const seen of await seenBy(host, chat)) assert.match(seen, /Norvale/, chat.channel);
  }
});

test("one binding that lets groups into the main session is enough for doubt", async (t) => {
  const chat = inMain("unheard-of", "lobby", "ines", "lobby");
  const host = new Host(t);
  await host.turn(web(), SECRET);
  assert.match(await host.turn(chat, QUESTION), /Norvale/);
  await host.restart({ bindings: [{ session: IN_MAIN }] });
  assert.doesNotMatch(await host.turn(chat, QUESTION), /Norvale/);
});

test("the owner's heartbeat is no group for being in that session", async (t) => {
  const host = new Host(t, { session: IN_MAIN, config: { agenda: { heartbeat: true } } });
  await host.command(owner, "/memory-agenda add Pay the ferry tomorrow");
  const ctx = { agentId: "main", sessionKey: owner.key, trigger: "heartbeat", channel: "telegram" };
  const beat = async (chatId) =>
    (await host.fire("heartbeat_prompt_contribution", ctx, { ...ctx, chatId }))?.prependContext ?? "";
  assert.equal(await beat("-100501"), "");
  assert.match(await beat("user:111"), /Pay the ferry/);
});

test("a direct message that waits beside a group's in the main session stays private", async (t) => {
  const host = new Host(t, { session: IN_MAIN });
  const alone = inMain("whatsapp", "+15550001", "+15550001", "+15550001");
  const waiting = host.arrive(alone, SECRET);
  await host.turn(inMain("whatsapp", "120363001@g.us", "+15550001", "120363001@g.us"), "Who brings the salad?");
  await (await host.begin(alone, SECRET, waiting)).end();
  assert.deepEqual(await host.scopesOf("Norvale"), ["main/owner"]);
});

test("a Discord thread shares its channel's memory, and no other's", async (t) => {
  const host = new Host(t);
  await host.turn(thread("777", "500", "1"), SECRET);
  await host.restart();
  await host.turn(thread("777", "500", "1"), "thanks");
  assert.deepEqual(await host.scopesOf("Norvale"), ["main/group/discord/500"]);
  for (const chat of [discord("500", "2"), thread("778", "500", "2")]) {
    for (const seen of await seenBy(host, chat)) assert.match(seen, /Norvale/);
  }
  assert.match(
    await host.command(discord("779", "2"), "/memory-search interviewing", { threadParentId: "500" }),
    /Norvale/,
  );
  assert.doesNotMatch((await seenBy(host, thread("780", "501", "2"))).join(), /Norvale/);
});

test("a thread is excluded with its channel, by its own id, and while its channel is not known", async (t) => {
  const host = new Host(t, { config: { excludeChannels: ["discord:500", "discord:778"] } });
  for (const chat of [thread("777", "500", "1"), thread("778", "501", "1"), thread("779", undefined, "1")]) {
    await host.turn(chat, SECRET);
  }
  await host.turn(thread("780", "501", "1"), "I keep a quokka");
  assert.deepEqual([await host.scopesOf("Norvale"), await host.scopesOf("quokka")], [[], ["main/group/discord/501"]]);
});

test("linked identities are one person, who keeps what each channel knew before", async (t) => {
  const host = new Host(t);
  const [onTelegram, onSlack] = [direct("101"), { ...direct("U7"), channel: "slack", chat: "D1", from: "slack:U7" }];
  await host.turn(onSlack, SECRET);
  await host.restart({ session: { identityLinks: { ines: ["telegram:101", "Slack:U7"] } } });
  await host.turn(onTelegram, "I live in Porto.");
  await host.turn(onSlack, "I moved to Lisbon.");
  await host.reset(onSlack);
  assert.deepEqual(await host.scopesOf("Lisbon"), ["main/person/telegram/101"]);
  assert.match(await host.turn(onTelegram, QUESTION), /Norvale/);
  assert.doesNotMatch((await seenBy(host, direct("202"))).join(), /Norvale/);
  await host.command(onTelegram, "/forget --about Norvale --yes");
  assert.deepEqual(await host.scopesOf("Norvale"), []);
});

test("forgetting a sender reaches the memory of a channel that they are linked to", async (t) => {
  const session = { identityLinks: { ines: ["telegram:101", "slack:U7"] } };
  const host = new Host(t, { session });
  await host.turn({ ...direct("U7"), channel: "slack", chat: "D1", from: "slack:U7" }, SECRET);
  const plugins = { entries: { keepsake: { config: offline(host.dir) } } };
  writeFileSync(join(host.stateDir, "openclaw.json"), JSON.stringify({ session, plugins }));
  const { out } = await keepsake(["forget", "--sender", "slack:U7", "--yes"], {
    env: { OPENCLAW_STATE_DIR: host.stateDir },
  });
  assert.match(out, /^Erased/);
  assert.deepEqual(await host.scopesOf("Norvale"), []);
});

test("an agent that is not in the list has no recall, no capture and no tools", async (t) => {
  const host = new Host(t);
  await host.turn(web("a", "work"), SECRET);
  await host.restart({ config: { agents: ["Main"] } });
  assert.equal(await host.turn(web("b", "work"), `${QUESTION} I keep a quokka`), "");
  assert.equal(host.tools(web("b", "work")).memory_recall, null);
  assert.match(await host.command(web("b", "work"), "/memory-status"), /not remembered \(not in the list of agents\)/);
  await host.turn(web(), "I keep a quokka");
  assert.deepEqual(await host.scopesOf("quokka"), ["main/owner"]);
});
