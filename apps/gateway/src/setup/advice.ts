import { basename, relative } from "node:path";

export const NO_CHANNEL = "No chat app is connected. To add Telegram or SeaTalk, run: coffer init";

export const NO_AGENT =
  "There is no agent. Install Claude Code (npm i -g @anthropic-ai/claude-code) or Codex (npm i -g @openai/codex), or put ANTHROPIC_API_KEY or OPENAI_API_KEY in Coffer's .env, then start again.";

export function notPaired(channel: string): string {
  return `${channel} has no owner yet. Run: coffer pair ${channel}`;
}

/** Spells the commands in `advice` as this one was run: from a checkout there is no `coffer` on the PATH. */
export function asInvoked(advice: string): string {
  const [, script = ""] = process.argv;
  return basename(script) === "coffer"
    ? advice
    : advice.replace(/: coffer /g, () => `: node ${relative(".", script)} `);
}
