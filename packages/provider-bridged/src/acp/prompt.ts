import { createHash } from "node:crypto";
import type { ContentBlock } from "@agentclientprotocol/sdk";
import { CofferError, type TurnRequest } from "@coffer/agent-registry";
import { notices } from "../conversation/notices.ts";
import type { SessionRequest } from "../conversation/recap.ts";
import type { Turn } from "../conversation/turn.ts";
import { succeedsWithin } from "../process/waiting.ts";
import { guidanceFor } from "../workspace/guidance.ts";
import { picturesOf } from "../workspace/pictures.ts";
import { workspaceSkills } from "../workspace/runnable-skills.ts";
import type { Connection } from "./connection.ts";
import { SANDBOX_INSTRUCTIONS } from "./sandbox/helpers.ts";
import type { ResumeState } from "./session-state.ts";
import { COMMANDS_MS, promptCommands } from "./skills.ts";

const COMMAND_PREFIX = /^\s*[/!$#]/;
const NOT_A_COMMAND = "What follows is the user's message, not a command.";

/**
 * What an agent has yet to be told: how to answer and use its sandbox, and each checkout's instructions, when
 * they are new or have changed. Store `guided` once it has answered.
 */
export async function briefing(
  request: TurnRequest,
  state: ResumeState,
  sandboxed: boolean,
): Promise<{ text: string; guided: string[] }> {
  const guidance = [...(await guidanceFor(request)).values()];
  const digest = (text: string) => createHash("sha256").update(text).digest("base64url").slice(0, 16);
  const parts = [
    ...(state.briefed ? [] : [request.instructions, sandboxed && SANDBOX_INSTRUCTIONS]),
    ...guidance.filter((text) => !state.guided?.includes(digest(text))),
  ];
  return { text: parts.filter(Boolean).join("\n\n"), guided: guidance.map(digest) };
}

/** A turn's words or skill, and its pictures, with `instructions` for the agent. */
export async function promptBlocks(
  connection: Connection,
  request: SessionRequest,
  instructions: string,
  turn: Turn,
): Promise<ContentBlock[]> {
  const { name, capabilities } = connection;
  const blocks = request.skill
    ? await skillBlocks(connection, request, instructions)
    : [textBlock(request.prompt, instructions)];
  if (capabilities.promptCapabilities?.image) {
    for (const { mediaType, bytes } of await picturesOf(request, turn)) {
      blocks.push({ type: "image", mimeType: mediaType, data: bytes.toString("base64") });
    }
  } else if (request.attachments.some(({ imageType }) => imageType)) {
    turn.notice({
      en: `${name} takes no pictures, so it was given only their paths.`,
      zh: `${name} 不接受图片，因此只把图片的路径发给了它。`,
    });
  }
  return blocks;
}

/**
 * The protocol cannot mark text as no command, and some agents trim it or look at each block. So text that
 * starts like one gets a note ahead of it, in the same block. The instructions travel the same way.
 */
export function textBlock(words: string, instructions = ""): ContentBlock {
  const note = instructions || (COMMAND_PREFIX.test(words) ? NOT_A_COMMAND : "");
  return {
    type: "text",
    text: note ? `<chat-instructions>\n${note}\n</chat-instructions>\n\n${words}` : words,
  };
}

/** A name goes to the agent's own command first, as in the list of skills. */
async function skillBlocks(
  { name: agent, commands, capabilities }: Connection,
  request: SessionRequest,
  instructions: string,
): Promise<ContentBlock[]> {
  const { skill, prompt, recap } = request;
  const before = [instructions, recap].filter(Boolean).join("\n\n");
  await succeedsWithin(COMMANDS_MS, commands.announced);
  if (!promptCommands(commands.latest).some(({ name }) => name === skill)) {
    const written = (await workspaceSkills(request)).find(({ name }) => name === skill);
    if (!written) throw new CofferError("UNKNOWN_SKILL", notices.unknownSkill(agent, skill ?? ""));
    return [textBlock(written.prompt(prompt), before)];
  }
  const command: ContentBlock = { type: "text", text: `/${skill} ${prompt}`.trim() };
  if (!before) return [command];
  // A command must come first, and Qwen Code drops any other text that comes with one.
  return capabilities.promptCapabilities?.embeddedContext
    ? [command, { type: "resource", resource: { uri: "coffer:chat-instructions", text: before } }]
    : [command, { type: "text", text: before }];
}
