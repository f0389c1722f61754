import { readdirSync, readFileSync, renameSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { scriptedClaudeCode } from "@coffer/testkit/agents";
import { type TestGateway, testGateway } from "@coffer/testkit/gateway";
import { startScriptedModel } from "@coffer/testkit/model";
import { startTcpProxy, startTestPostgres, type TcpProxy, type TestPostgres } from "@coffer/testkit/postgres";
import { GATEWAY_CLI } from "../rig/paths.ts";
import { Bot, Chat } from "./bot.ts";
import { WAYS } from "./channels.ts";
import type { Note } from "./evidence.ts";
import type { Machine } from "./machine.ts";
import { HALF_WRITTEN, modelScript } from "./tasks.ts";

export const DATABASES = ["embedded", "server"] as const;
export type Database = (typeof DATABASES)[number];

/** Longer than any deadline or back-off of the gateway's, so only a hang reaches it. */
const PATIENCE_MS = 120_000;

const MACHINE_FILE = "machine.json";

export interface SceneOptions {
  readonly database: Database;
  /** Every way of receiving, unless set. */
  readonly channels?: readonly string[];
  /** The `cli.js` of another build, such as an earlier release. */
  readonly gateway?: string;
  readonly triggers?: object;
  readonly signal?: AbortSignal;
}

interface Parts {
  readonly gateway: TestGateway;
  readonly bots: readonly Bot[];
  /** Undefined on the embedded database. */
  readonly server: { readonly postgres: TestPostgres; readonly network: TcpProxy } | undefined;
  /** Refuses every connection. Webhooks go there while the gateway is down, since its port is then free. */
  readonly deadEnd: TcpProxy;
  readonly notesFile: string;
  readonly modelNotes: readonly Note[];
  readonly signal: AbortSignal | undefined;
}

/** Runs `act` with the built gateway, not yet started, among its simulators. Leaves nothing behind. */
export async function withScene<Result>(
  { database, channels = Object.keys(WAYS), gateway: cli = GATEWAY_CLI, triggers, signal }: SceneOptions,
  act: (scene: Scene, anotherInstance: () => Scene) => Promise<Result>,
): Promise<Result> {
  const owned: { close(): Promise<void> }[] = [];
  const own = <Part extends (typeof owned)[number]>(part: Part): Part => {
    owned.unshift(part);
    return part;
  };
  try {
    const postgres = database === "server" ? own(await startTestPostgres()) : undefined;
    const server = postgres && { postgres, network: own(await startTcpProxy(postgres.url)) };
    const bots: Bot[] = [];
    for (const name of channels) {
      const bot = await Bot.start(name);
      own(bot.platform);
      bots.push(bot);
    }
    const modelNotes: Note[] = [];
    const script = modelScript((tag) => modelNotes.push({ type: "ran", tag }));
    const model = own(await startScriptedModel(script, { record: false }));
    const deadEnd = own(await startTcpProxy(model.url));
    deadEnd.refuse();

    const env = {
      NODE_OPTIONS: `--expose-gc --import=${new URL("machine.ts", import.meta.url)}`,
      FAULTS_MACHINE: MACHINE_FILE,
    };
    const channel = ({ platform }: Bot): object => ({
      ...platform.channelConfig,
      default_agent: "recorder",
      pacing: false,
    });
    let notesFile: string | undefined;
    const instance = (): Scene => {
      const gateway = own(testGateway({ cli, env }));
      gateway.write(join(gateway.directory, MACHINE_FILE), "{}");
      notesFile ??= gateway.write(join(gateway.directory, "notes.jsonl"), "");
      const claudeCode = scriptedClaudeCode(model.url, gateway.directory, { from: import.meta.dirname });
      gateway.configure({
        database: server?.network.url,
        plugins: [join(import.meta.dirname, "recorder.ts")],
        channels: Object.fromEntries(bots.map((bot) => [bot.name, channel(bot)])),
        agents: {
          recorder: { type: "recorder", file: notesFile },
          claude_code: { type: "claude_code", permissions: "allow", ...claudeCode },
        },
        triggers,
      });
      return new Scene({ gateway, bots, server, deadEnd, notesFile, modelNotes, signal });
    };
    return await act(instance(), instance);
  } finally {
    for (const part of owned) await part.close();
  }
}

/** The gateway and the world around it. */
export class Scene {
  readonly gateway: TestGateway;
  readonly bots: readonly Bot[];
  readonly server: Parts["server"];
  /** What went wrong outside any one lane. */
  readonly problems: string[] = [];
  readonly #parts: Parts;
  #lastOwner = 100;

  constructor(parts: Parts) {
    this.gateway = parts.gateway;
    this.bots = parts.bots;
    this.server = parts.server;
    this.#parts = parts;
  }

  get chats(): Chat[] {
    return this.bots.flatMap(({ chats }) => chats);
  }

  /** All that either agent has noted so far. */
  notes(): Note[] {
    const lines = readFileSync(this.#parts.notesFile, "utf8").split("\n").slice(0, -1);
    return [...lines.map((line) => JSON.parse(line)), ...this.#parts.modelNotes];
  }

  /** Sets the gateway's clock and disk, for this start and later ones. */
  setMachine(machine: Machine): void {
    const file = join(this.gateway.directory, MACHINE_FILE);
    renameSync(this.gateway.write(`${file}.next`, JSON.stringify(machine)), file);
  }

  halfWrittenFiles(): string[] {
    return readdirSync(this.gateway.home, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map(({ parentPath, name }) => join(parentPath, name))
      .filter(
        (path) => statSync(path).size === HALF_WRITTEN.length && readFileSync(path, "utf8") === HALF_WRITTEN,
      );
  }

  async start(): Promise<void> {
    this.#parts.signal?.throwIfAborted();
    await this.gateway.start({ until: "listening" });
    this.#routeWebhooks((channel) => this.gateway.webhookUrl(channel));
  }

  /** Sends the signal before it returns, and then waits for every agent process to go as well. */
  async stop(signal: "SIGKILL" | "SIGTERM"): Promise<void> {
    const ending = this.gateway.stop(signal);
    this.#routeWebhooks(() => this.#parts.deadEnd.url);
    const { code, stderr } = await ending;
    this.#parts.signal?.throwIfAborted();
    if (code !== (signal === "SIGTERM" ? 0 : null))
      this.problems.push(`The gateway ended with code ${code}, not by ${signal}. ${stderr}`);
    await this.buryGateway();
  }

  async buryGateway(): Promise<void> {
    if (!(await this.within(PATIENCE_MS, async () => (await this.gateway.processes()).length === 0))) {
      for (const { pid, command } of await this.gateway.processes()) {
        this.problems.push(`A process outlived the gateway: ${command}`);
        process.kill(pid, "SIGKILL");
      }
    }
    for (const bot of this.bots) bot.excuseLastMessages();
  }

  /** Pairs one more owner as people do, with a code. */
  async pair(bot: Bot, agent?: string): Promise<Chat> {
    const chat = new Chat(bot, `${++this.#lastOwner}`);
    const texts = [await this.issueCode(bot), ...(agent ? [`/agent ${agent}`] : [])];
    for (const [index, text] of texts.entries()) {
      bot.platform.say({ id: chat.id }, text);
      await this.until(`an answer on ${bot.name}`, () => bot.platform.messages(chat.id).length > index);
    }
    bot.chats.push(chat);
    return chat;
  }

  async issueCode(bot: Bot): Promise<string> {
    return (await this.api<{ code: string }>(`/api/channels/${bot.name}/pairing-codes`, { add: true })).code;
  }

  /** A POST if there is a body. */
  async api<Answer>(path: string, body?: object): Promise<Answer> {
    const headers = { "content-type": "application/json" };
    const response = await this.gateway.fetch(
      path,
      body && { method: "POST", headers, body: JSON.stringify(body) },
    );
    if (!response.ok) throw new Error(`${path} answered ${response.status}: ${await response.text()}`);
    return (await response.json()) as Answer;
  }

  pause(ms: number): Promise<void> {
    return sleep(ms, undefined, { signal: this.#parts.signal });
  }

  /** Whether the condition came true in time. */
  async within(ms: number, condition: () => boolean | Promise<boolean>): Promise<boolean> {
    for (const deadline = performance.now() + ms; !(await condition()); await this.pause(10)) {
      if (performance.now() > deadline) return false;
    }
    return true;
  }

  async until(what: string, condition: () => boolean | Promise<boolean>): Promise<void> {
    if (!(await this.within(PATIENCE_MS, condition))) throw new Error(`Gave up waiting for ${what}.`);
  }

  /** Like `until`, but the run goes on, so that its evidence shows why. */
  async expect(what: string, condition: () => boolean | Promise<boolean>): Promise<void> {
    if (!(await this.within(PATIENCE_MS, condition))) this.problems.push(`Gave up waiting for ${what}.`);
  }

  #routeWebhooks(urlOf: (channel: string) => string): void {
    for (const bot of this.bots) if (bot.way.takesWebhooks) bot.platform.setWebhookUrl(urlOf(bot.name));
  }
}
