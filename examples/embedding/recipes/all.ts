import { telegram } from "@coffer/adapter-telegram";
import { createSwitchboard, memoryStore } from "@coffer/channel-core";
import { countdown } from "./fragments.js";
import { beforeTurn } from "./hook.js";
import { review } from "./review.js";
import { who } from "./who.js";

const { TELEGRAM_BOT_TOKEN: token = "", TELEGRAM_API_ROOT: apiRoot, OWNER_ID: owner = "" } = process.env;
const switchboard = createSwitchboard({
  store: memoryStore(),
  channels: { home: { adapter: telegram({ token, apiRoot }) } },
  agents: { countdown, who },
  commands: { review },
  beforeTurn,
});
await switchboard.start();
await switchboard.admit("home", { chatId: owner, senderId: owner });

await switchboard.schedule("home", { when: "every weekday 9:00", prompt: "Good morning" });
const { turnId } = await switchboard.prompt("home", "Who am I?", { agent: "who", idempotencyKey: "welcome" });
console.log((await switchboard.turnEnded(turnId)).reply);
