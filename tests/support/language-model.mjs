// A store whose language model answers from a script.
import { openFacts } from "./facts.mjs";

/**
 * A store whose model gives `answer`, or what that function gives. `summarise` is given each conversation that the
 * model is asked to summarise.
 */
export async function withModel(t, answer, { config, summarise = () => ({}), ...options } = {}) {
  const requests = [];
  const complete = async (request) => {
    const { conversations } = JSON.parse(request.messages[0].content);
    if (conversations) {
      return JSON.stringify({
        episodes: await Promise.all(conversations.map(async (one) => ({ n: one.n, ...(await summarise(one)) }))),
      });
    }
    requests.push({ ...request, input: request.messages[0].content });
    return typeof answer === "function" ? answer(requests.at(-1)) : answer;
  };
  return { requests, ...(await openFacts(t, { complete, config, ...options })) };
}

/**
 * The reply to a request, from the operations that `script` has for each message's text. Where an operation's `memory`
 * is a pattern, it names the memory shown that matches. Its evidence is the whole message unless it gives another.
 */
export function replyTo({ messages, memories }, script) {
  const named = (memory) => (memory instanceof RegExp ? memories.find(({ text }) => memory.test(text))?.n : memory);
  const of = ({ message, text }) =>
    [script[text] ?? []].flat().map((item) => ({ message, evidence: text, ...item, memory: named(item.memory) }));
  return JSON.stringify({ operations: messages.filter(({ message }) => message).flatMap(of) });
}

export const withScript = (t, script, options) =>
  withModel(t, ({ input }) => replyTo(JSON.parse(input), script), options);
