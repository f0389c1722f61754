import { telegram } from "@coffer/adapter-telegram";
import { createSwitchboard, memoryStore } from "@coffer/channel-core";

const { TELEGRAM_BOT_TOKEN: token = "", TELEGRAM_API_ROOT: apiRoot } = process.env;
const switchboard = createSwitchboard({
  store: memoryStore(),
  agents: { shout: (prompt) => prompt.toUpperCase() },
  channels: { home: { adapter: telegram({ token, apiRoot }) } },
});
await switchboard.start();
console.log(`Send the bot this code: ${(await switchboard.pair("home")).code}`);
