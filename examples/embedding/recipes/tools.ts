import { builtinAgent, modelsFromEnvironment } from "@coffer/provider-builtin";
import { tool } from "ai";
import { z } from "zod";

export const refund = tool({
  description: "Refunds an order",
  inputSchema: z.object({ order: z.number() }),
  needsApproval: true,
  execute: ({ order }) => `Order ${order} is refunded.`,
});

export const support = builtinAgent({
  models: modelsFromEnvironment(process.env),
  instructions: "You answer for the shop's support team.",
  tools: { refund },
});
