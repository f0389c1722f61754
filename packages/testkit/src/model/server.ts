import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { errorMessage } from "@coffer/agent-registry";
import { anthropicMessages } from "./anthropic-messages.ts";
import { readConversation } from "./conversation.ts";
import { defaultScript } from "./default-script.ts";
import { openaiChat } from "./openai-chat.ts";
import { openaiResponses } from "./openai-responses.ts";
import type { Output, Protocol } from "./protocol.ts";
import type { ModelFailure, ModelReply, ModelRequest, ModelScript } from "./script.ts";
import { toolCallOf } from "./tool-call.ts";

/** Settings of a scripted model server. */
export interface ScriptedModelOptions {
  /** Whether to keep `requests`. On unless turned off, as it should be under load. */
  readonly record?: boolean;
  /** Which model names exist. The others are refused as the real APIs refuse them. All, unless given. */
  readonly knowsModel?: (name: string) => boolean;
}

/** A running scripted model server. */
export interface ScriptedModel {
  /** The origin, such as `http://127.0.0.1:41234`. The APIs are under `/v1`. */
  readonly url: string;
  /** May be replaced at any time. */
  script: ModelScript;
  /** Every request for an answer, oldest first, refused ones included. */
  readonly requests: ModelRequest[];
  /** How many answers are hanging, with their clients still waiting. */
  readonly hanging: number;
  /** Lets the hanging answers finish. */
  release(): void;
  close(): Promise<void>;
}

const COUNT_TOKENS = "/v1/messages/count_tokens";
const PROTOCOLS = new Map<string, Protocol>([
  ["/v1/messages", anthropicMessages],
  [COUNT_TOKENS, anthropicMessages],
  ["/v1/responses", openaiResponses],
  ["/v1/chat/completions", openaiChat],
]);

/**
 * Serves Anthropic's messages API and OpenAI's responses and chat APIs on loopback, from one script.
 *
 * ```ts
 * const model = await startScriptedModel();
 * const models = { scripted: { api: "openai-compatible", base_url: `${model.url}/v1`, model: "scripted" } };
 * ```
 */
export async function startScriptedModel(
  script: ModelScript = defaultScript,
  { record = true, knowsModel = () => true }: ScriptedModelOptions = {},
): Promise<ScriptedModel> {
  const held = new Set<() => void>();

  function hold(response: ServerResponse): Promise<void> {
    return new Promise((resolve) => {
      const release = () => {
        held.delete(release);
        resolve();
      };
      if (response.destroyed) return resolve();
      held.add(release);
      response.once("close", release);
    });
  }

  async function serve(protocol: Protocol, incoming: IncomingMessage, response: ServerResponse) {
    const raw = await readBody(incoming);
    const body: { model: string; stream?: boolean } = JSON.parse(raw);
    if (pathOf(incoming) === COUNT_TOKENS) return sendJson(response, { input_tokens: raw.length >> 2 });
    const tools = protocol.tools(body);
    const request: ModelRequest = {
      api: protocol.api,
      model: body.model,
      apiKey: apiKeyOf(incoming),
      streamed: body.stream === true,
      ...readConversation(protocol.parts(body)),
      tools: tools.map(({ name }) => name),
      body,
    };
    if (record) model.requests.push(request);
    if (!knowsModel(body.model)) return fail(protocol, response, protocol.unknownModel(body.model));

    const answer = await model.script(request);
    if (typeof answer === "object" && "error" in answer) return fail(protocol, response, answer.error);
    const reply: ModelReply = typeof answer === "string" ? { text: answer } : answer;
    const output: Output = {
      id: randomUUID().replaceAll("-", ""),
      model: body.model,
      text: reply.text ?? "",
      call: toolCallOf(reply, tools),
      usage: { inputTokens: 100, outputTokens: 20, cachedTokens: 0, ...reply.usage },
      truncated: reply.ending === "length",
    };
    const { head, tail } = request.streamed
      ? protocol.stream(output, body)
      : { head: "", tail: JSON.stringify(protocol.whole(output)) };
    response.setHeader("content-type", request.streamed ? "text/event-stream" : "application/json");
    if (reply.ending === "disconnect") return response.write(head, () => response.destroy());
    if (reply.ending !== "hang") return response.end(head + tail);
    if (head) response.write(head);
    await hold(response);
    return response.end(tail);
  }

  const server = createServer({ keepAliveTimeout: 600_000 }, (incoming, response) => {
    const protocol = incoming.method === "POST" ? PROTOCOLS.get(pathOf(incoming)) : undefined;
    if (!protocol) return fail(openaiChat, response, { status: 404, message: "There is no such route." });
    return serve(protocol, incoming, response).catch((error: unknown) =>
      fail(protocol, response, { status: 400, message: errorMessage(error) }),
    );
  });
  await once(server.listen({ host: "127.0.0.1", port: 0, backlog: 4096 }), "listening");

  const model: ScriptedModel = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    script,
    requests: [],
    get hanging() {
      return held.size;
    },
    release() {
      for (const release of held) release();
    },
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
  return model;
}

function pathOf({ url = "" }: IncomingMessage): string {
  return url.replace(/\?.*/, "");
}

function apiKeyOf({ headers }: IncomingMessage): string | undefined {
  return headers["x-api-key"]?.toString() ?? headers.authorization?.replace(/^Bearer /, "");
}

function readBody(incoming: IncomingMessage): Promise<string> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    incoming.on("data", (chunk: Buffer) => chunks.push(chunk));
    incoming.on("end", () => resolve(Buffer.concat(chunks).toString()));
    incoming.on("error", reject);
  });
}

function fail(protocol: Protocol, response: ServerResponse, failure: ModelFailure): void {
  sendJson(response, protocol.error(failure), failure);
}

function sendJson(response: ServerResponse, body: unknown, failure?: ModelFailure): void {
  response.writeHead(failure?.status ?? 200, { "content-type": "application/json", ...failure?.headers });
  response.end(JSON.stringify(body));
}
