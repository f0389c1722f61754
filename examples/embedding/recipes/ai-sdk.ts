import { anthropic } from "@ai-sdk/anthropic";
import { telegram } from "@coffer/adapter-telegram";
import { createSwitchboard, memoryStore } from "@coffer/channel-core";
import { aiSdkAgent } from "@coffer/provider-builtin";
import { ToolLoopAgent } from "ai";
import { refund, support } from "./tools.js";

const mine = new ToolLoopAgent({ model: anthropic("claude-sonnet-5-5"), tools: { refund } });

const { TELEGRAM_BOT_TOKEN: token = "", TELEGRAM_API_ROOT: apiRoot } = process.env;
const switchboard = createSwitchboard({
  store: memoryStore(),
  channels: { home: { adapter: telegram({ token, apiRoot }) } },
  agents: { mine: aiSdkAgent(mine), support },
});
await switchboard.start();
console.log(`Send the bot this code: ${(await switchboard.pair("home")).code}`);
