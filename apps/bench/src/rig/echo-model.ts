import { setTimeout as sleep } from "node:timers/promises";
import { type ModelRequest, type ScriptedModel, startScriptedModel } from "@coffer/testkit/model";
import type { Lab } from "./lab.ts";
import { ECHO, markersIn } from "./markers.ts";

/** A model that echoes each marker that it has not echoed before, so one reply can answer merged messages. */
export function startEchoModel(lab: Lab, thinkMs = 0): Promise<ScriptedModel> {
  async function script({ messages }: ModelRequest): Promise<string> {
    if (thinkMs > 0) await sleep(thinkMs);
    const markersOf = (role: string): string[] =>
      messages.flatMap((message) => (message.role === role ? markersIn(message.text) : []));
    const unanswered = new Set(markersOf("user"));
    for (const marker of markersOf("assistant")) unanswered.delete(marker);
    return `${ECHO} ${[...unanswered].join(" ")}`;
  }
  return lab.own(startScriptedModel(script, { record: false }));
}
