import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync } from "node:fs";
import type { Writable } from "node:stream";
import { setTimeout as delay } from "node:timers/promises";
import {
  CofferError,
  type Json,
  type Terminal,
  type TerminalRequest,
  type TurnRequest,
  type Workplace,
} from "@coffer/agent-registry";
import { notices } from "../conversation/notices.ts";
import type { Emit } from "../conversation/turn-stream.ts";
import { inLanguage } from "../conversation/words.ts";
import { locate, type Program } from "../process/program.ts";
import type { Claims } from "./claims.ts";

/** A process that is killed tells nobody, so the side that waits must look. */
const LOOK_MS = 100;
/** A chat whose agent is idle lets go sooner than this. */
const QUIET_MS = 1_500;

/** The program starts only once its claim is recorded, under the shell's process id. */
const WAIT_THEN_RUN = 'read -r go <&3 && exec "$@" 3<&-';

/** What is particular to one CLI's terminal program. */
export interface TerminalDriver extends Pick<Terminal, "adopt"> {
  /** The interactive program on the session that `resume` names. It runs in the workspace. */
  command(
    resume: Json,
    workplace: Workplace,
    signal: AbortSignal,
  ): Promise<{ readonly program: Program; readonly args: readonly string[]; remove?(): void }>;
}

/** Claims a turn's conversation for the chat, once no terminal has it. Returns the claim's withdrawal. */
export async function claimForChat(
  claims: Claims,
  { conversation, language }: TurnRequest,
  emit: Emit,
  signal: AbortSignal,
): Promise<() => void> {
  const isInTerminal = () => claims.holders(conversation.id, "terminal").length > 0;
  for (;;) {
    const withdraw = claims.add(conversation.id, "chat");
    if (!isInTerminal()) return withdraw;
    withdraw();
    emit({ type: "notice", text: inLanguage(notices.inTerminal, language) });
    emit({ type: "status", waitingFor: inLanguage(notices.terminalToClose, language) });
    while (isInTerminal()) await delay(LOOK_MS, undefined, { signal });
    emit({ type: "status", waitingFor: null });
  }
}

/** Runs the CLI's terminal program on a conversation, once the chat has let go of it. */
export async function openInTerminal(
  claims: Claims,
  driver: TerminalDriver,
  request: TerminalRequest,
): Promise<number> {
  const { conversationId: id, workplace, signal } = request;
  const cleanUps = [claims.add(id, "terminal")];
  try {
    const other = claims.holders(id, "terminal").find((pid) => pid !== process.pid);
    if (other) {
      throw new CofferError(
        "ALREADY_OPEN",
        `This conversation is already open in a terminal (process ${other}). Leave that one first.`,
      );
    }
    const telling = setTimeout(() => request.onWait?.(), QUIET_MS);
    cleanUps.push(() => clearTimeout(telling));
    while (claims.holders(id, "chat").length > 0) await delay(LOOK_MS, undefined, { signal });
    clearTimeout(telling);

    const resume = await request.resume();
    if (resume === null) {
      throw new CofferError(
        "NO_SESSION",
        "This conversation has no session yet. Send it a message in the chat first.",
      );
    }
    mkdirSync(workplace.workspace, { recursive: true });
    const { program, args, remove } = await driver.command(resume, workplace, signal);
    if (remove) cleanUps.push(remove);
    const child = spawn("/bin/sh", ["-c", WAIT_THEN_RUN, "sh", locate(program), ...program.args, ...args], {
      cwd: workplace.workspace,
      env: { ...program.env, ...request.terminalVariables },
      stdio: ["inherit", "inherit", "inherit", "pipe"],
    });
    await once(child, "spawn");
    cleanUps.push(claims.add(id, "terminal", child.pid));
    (child.stdio[3] as Writable).on("error", () => {}).end("go\n");
    signal.addEventListener("abort", () => child.kill());
    const [code] = await once(child, "exit");
    return code ?? 1;
  } finally {
    for (const cleanUp of cleanUps) cleanUp();
  }
}
