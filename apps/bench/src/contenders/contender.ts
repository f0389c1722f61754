import type { Person } from "@coffer/testkit";
import type { TelegramSimulator } from "@coffer/testkit/telegram";
import type { Lab } from "../rig/lab.ts";
import type { Traffic, TrafficOptions } from "../rig/traffic.ts";

/** Everything that can be measured, under its name on the command line. */
export const CONTENDERS = {
  coffer: "Coffer",
  "coffer-allow": "Coffer (permissions: allow)",
  "chat-sdk": "Chat SDK",
  "chat-sdk-drop": "Chat SDK (defaults)",
  openclaw: "OpenClaw",
  grammy: "grammY (no store)",
  "claude-per-turn": "claude -p per turn",
  "claude-warm": "bare warm CLI",
  "codex-server": "bare app-server",
  "codex-profile": "bare app-server, same profile",
} as const;

export type ContenderName = keyof typeof CONTENDERS;

/** What any bot can be set up to do. */
export interface Setup {
  /** A function in the bot's own process, or a call to the scripted model. */
  readonly agent: "echo" | "model";
  readonly thinkMs?: number;
}

/** A bot in a process of its own. Its state outlives a stop or a kill. */
export interface Bot extends TrafficOptions {
  readonly pid: number;
  /** How long its memory takes to settle after a start. */
  readonly settleMs: number;
  /** May resolve before the bot polls: messages wait on the platform. */
  start(): Promise<void>;
  /** Present where a bot answers only those whom it has let in. */
  admit?(owners: readonly Person[], traffic: Traffic): Promise<void>;
  stop(): Promise<unknown>;
  kill(): Promise<unknown>;
}

/** Prepares a bot without starting it. */
export type Contender<
  Running extends Bot = Bot,
  Options extends Setup = Setup,
  Platform = TelegramSimulator,
> = (lab: Lab, platform: Platform, setup: Options) => Promise<Running>;

export const SETTLE_MS = 2000;
