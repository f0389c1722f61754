import { telegram } from "@coffer/adapter-telegram";
import { createSwitchboard, memoryStore } from "@coffer/channel-core";

const { TELEGRAM_BOT_TOKEN: token = "", TELEGRAM_API_ROOT: apiRoot, OWNER_ID: owner = "" } = process.env;

const switchboard = createSwitchboard({
  store: memoryStore(),
  channels: { home: { adapter: telegram({ token, apiRoot }) } },
  agents: {
    async deploy(version, request) {
      const approved = await request.owner.approve({ tool: "deploy", detail: version });
      return approved ? `Deployed **${version}**.` : "Nothing changed.";
    },
  },
  commands: {
    whoami: { description: "Show your id", run: ({ senderId }) => `You are ${senderId}.` },
    model: false,
  },
  messages: { summaryDone: (_tools, ms) => `Done in ${Math.round(ms)} ms.` },
  secrets: [token],
  logger: console,
});

switchboard.on("turn-ended", ({ channel, turn }) => console.log(`${channel}: a turn is ${turn.state}`));
process.once("SIGTERM", () => switchboard.stop());

await switchboard.start();
await switchboard.admit("home", { chatId: owner, senderId: owner });
await switchboard.notify("home", "Send me a version to deploy.");
