import { CofferError, type Json, type Workplace } from "@coffer/agent-registry";
import { loadConfig } from "../config/load-config.ts";
import { openHome } from "../home/home.ts";
import { readVariables } from "../home/variables.ts";
import { print, type Reporting, report } from "../terminal/output.ts";
import { oneLine } from "../terminal/table.ts";
import { buildAgents, noLogger } from "../wiring/build-parts.ts";
import { withClient } from "../wiring/connect.ts";

const TERMINAL_VARIABLES = /^(TERM|TERM_PROGRAM\w*|TERMINFO\w*|COLORTERM|NO_COLOR|TMUX\w*|EDITOR|VISUAL)$/;

/** The database is used only for moments, so a gateway can start and stop while the terminal is open. */
export async function open(id: string | undefined): Promise<void> {
  const read = (conversationId?: string) => withClient((client) => client.terminalSession(conversationId));
  const { conversation_id: conversationId, agent_key: key, title, workplace } = await read(id);
  const home = openHome();
  const agents = buildAgents(await loadConfig(home, readVariables(home)), home, noLogger);
  const terminal = agents.get(key)?.provider.terminal;
  if (!terminal) {
    throw new CofferError(
      "NO_TERMINAL",
      `That conversation is with ${key}, which has no terminal program. Send /handoff in the chat to move it to an agent that has one.`,
    );
  }
  await print(
    oneLine(`Opening ${title ? `"${title}"` : conversationId} in ${key}. Its chat waits until you leave.`),
  );
  const stop = new AbortController();
  let isRunning = false;
  // Once the program runs, Ctrl-C is its own.
  const interrupt = () => isRunning || stop.abort();
  const end = () => stop.abort();
  process.on("SIGINT", interrupt).on("SIGTERM", end).on("SIGHUP", end);
  try {
    process.exitCode = await terminal.open({
      conversationId,
      workplace: workplace as Workplace,
      async resume() {
        const { resume } = await read(conversationId);
        isRunning = true;
        return resume as Json;
      },
      terminalVariables: Object.fromEntries(
        Object.entries(process.env).flatMap(([name, value = ""]) =>
          TERMINAL_VARIABLES.test(name) ? [[name, value]] : [],
        ),
      ),
      onWait: () => void print("Waiting for the chat's turn to end. /stop in the chat ends it now."),
      signal: stop.signal,
    });
  } catch (error) {
    if (!stop.signal.aborted) throw error;
    process.exitCode = 130;
  } finally {
    process.off("SIGINT", interrupt).off("SIGTERM", end).off("SIGHUP", end);
    await agents.close();
  }
}

export async function adopt(
  channel: string,
  session: string | undefined,
  options: Reporting & { agent?: string; to?: string },
): Promise<void> {
  const { agent, to } = options;
  const adoption = await withClient((client) =>
    client.adopt(channel, { directory: process.cwd(), session, agent, to }),
  );
  const { agent_key, title } = adoption;
  await report(options, adoption, () => [
    oneLine(`The chat now continues ${title ? `"${title}"` : "the session"} with ${agent_key}.`),
    'It has a copy, so it will not know what you do here from now on. "coffer open" brings it back to a terminal.',
  ]);
}
