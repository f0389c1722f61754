import { z } from "zod";

export const sessionQuery = z.strictObject({
  conversation: z.string().optional().describe("A conversation's id. The one last used unless set."),
});

export const adoption = z.object({
  conversation_id: z.string(),
  agent_key: z.string(),
  title: z.string().nullable(),
});

export const session = adoption.extend({
  resume: z.unknown().describe("The agent's own state, or null."),
  workplace: z.unknown().describe("Where the agent works and for whom, as the agent is given it."),
});

export const adopt = z.strictObject({
  directory: z.string().describe("The directory on the gateway's machine whose newest session is taken."),
  session: z.string().optional().describe("A session's id, to take that one instead."),
  agent: z.string().optional().describe("The agent whose session it is. Each is asked unless set."),
  to: z.string().optional().describe("A paired chat. The owner's private chat unless set."),
});
