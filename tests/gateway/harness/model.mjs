// A scripted model behind OpenAI's chat completions API, which records what it is asked.
import { randomUUID } from "node:crypto";
import { serve } from "./loopback.mjs";

/** Plain text of a message whose content is a string or an array of blocks. */
export function textOf(message) {
  const content = message?.content ?? "";
  if (typeof content === "string") return content;
  return content.flatMap((block) => (block.type === "text" ? [block.text] : [])).join("\n");
}

function writeCompletion(response, request, answer) {
  const message = { role: "assistant", content: answer.tool ? "" : answer };
  if (answer.tool) {
    const call = { name: answer.tool, arguments: JSON.stringify(answer.args) };
    message.tool_calls = [{ index: 0, id: `call${randomUUID().slice(0, 8)}`, type: "function", function: call }];
  }
  const finish_reason = answer.tool ? "tool_calls" : "stop";
  const usage = { prompt_tokens: 100, completion_tokens: 10, total_tokens: 110 };
  const head = { id: randomUUID(), created: Math.floor(Date.now() / 1000), model: request.model };
  const body = (choice, extra) => JSON.stringify({ ...head, choices: [{ index: 0, ...choice }], ...extra });
  if (!request.stream) return response.end(body({ message, finish_reason }, { usage }));
  response.setHeader("content-type", "text/event-stream");
  const events = [body({ delta: message }), body({ delta: {}, finish_reason }, { usage }), "[DONE]"];
  response.end(events.map((event) => `data: ${event}\n\n`).join(""));
}

/** As an answer: none ever comes. */
export const SILENCE = Symbol("silence");

const isExtraction = (request) => textOf(request.messages[0]).startsWith("You extract lasting facts");

export async function startModel() {
  let script = { answers: [], requests: [] };
  const server = await serve((_route, request, response) => {
    const answer = answerTo(request);
    if (answer instanceof Error) throw answer;
    if (answer !== SILENCE) writeCompletion(response, request, answer);
  });
  function answerTo(request) {
    if (isExtraction(request)) {
      const { messages, memories } = JSON.parse(textOf(request.messages.at(-1)));
      model.extractions.push(messages);
      return model.extraction(messages, memories);
    }
    // Only the agent's own turns offer tools. Other requests, such as for a summary, are side work.
    if (!request.tools?.length) return model.sideAnswer(request);
    script.requests.push(request);
    return script.answers.shift() ?? "Noted.";
  }
  const model = {
    url: `${server.url}/v1`,
    close: server.close,
    sideAnswer: () => "Some things were discussed.",
    /** The messages of each request from Keepsake's extraction, and the answer to one. */
    extractions: [],
    extraction: () => '{"operations":[]}',
    /**
     * Sets the answers to the agent's next requests: text, `{ tool, args }`, or an Error for a refusal.
     * Returns the list that those requests will be added to.
     */
    expect(answers) {
      script = { answers: [...answers], requests: [] };
      return script.requests;
    },
  };
  return model;
}
