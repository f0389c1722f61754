import { WEB_CHAT_CHANNEL } from "@coffer/admin-api/client";
import type { Mistakes } from "./mistakes.ts";
import type { Settings } from "./schema.ts";
import { unknownChoice } from "./suggest.ts";

/** Checks what `triggers:` refers to, and spells each channel and agent as its own entry does. */
export function readTriggers(
  { triggers, channels }: Settings,
  agentKeys: readonly string[],
  mistakes: Mistakes,
): Settings["triggers"] {
  const choices = { channel: [...Object.keys(channels), WEB_CHAT_CHANNEL], agent: agentKeys };
  const names = new Set<string>();
  const entries = Object.entries(triggers).map(([name, trigger]) => {
    if (names.has(name.toLowerCase()))
      mistakes.add(["triggers", name], "another trigger has this name. Letter case does not count.");
    names.add(name.toLowerCase());
    const find = (key: keyof typeof choices, typed: string): string => {
      const found = choices[key].find((choice) => choice.toLowerCase() === typed.toLowerCase());
      if (!found) mistakes.add(["triggers", name, key], unknownChoice(key, typed, choices[key]));
      return found ?? typed;
    };
    const { channel, agent } = trigger;
    return [name, { ...trigger, channel: find("channel", channel), agent: agent && find("agent", agent) }];
  });
  return Object.fromEntries(entries);
}
