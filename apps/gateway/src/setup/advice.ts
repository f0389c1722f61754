import { basename, relative } from "node:path";

export const NO_CHANNEL = "No chat app is connected. To add one, run: coffer init";

export const NO_AGENT =
  "There is no agent. Install Claude Code (npm i -g @anthropic-ai/claude-code) or Codex (npm i -g @openai/codex), or put ANTHROPIC_API_KEY or OPENAI_API_KEY in Coffer's .env, then start again.";

export function notPaired(channel: string): string {
  return `${channel} has no owner yet. Run: coffer pair ${channel}`;
}

/** The shell line that makes a `coffer` command, where this one was run from a checkout. */
export function aliasLine(): string | undefined {
  const [, script = ""] = process.argv;
  if (basename(script) === "coffer") return undefined;
  return `alias coffer=${shellWord(`node ${shellWord(script)}`)}`;
}

function shellWord(text: string): string {
  return /^[\w./-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

/** Spells the commands in `advice` as this one was run: from a checkout there is no `coffer` on the PATH. */
export function asInvoked(advice: string): string {
  const [, script = ""] = process.argv;
  return basename(script) === "coffer"
    ? advice
    : advice.replace(/: coffer /g, () => `: node ${relative(".", script)} `);
}
