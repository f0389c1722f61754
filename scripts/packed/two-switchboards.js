import { mkdtempSync } from "node:fs";
import { webChat } from "@coffer/adapter-web";
import { createSwitchboard } from "@coffer/channel-core";
import { embeddedStore } from "@coffer/state-store";

const store = embeddedStore(mkdtempSync("data-"));

async function start(name) {
  const chat = webChat();
  const switchboard = createSwitchboard({
    store,
    agents: { shout: (prompt) => prompt.toUpperCase() },
    channels: { [name]: { adapter: chat } },
  });
  await switchboard.start();
  await switchboard.admit(name, chat.owner);
  return { name, chat, switchboard };
}

for (const { name, chat, switchboard } of await Promise.all([start("one"), start("two")])) {
  const ended = new Promise((resolve) => switchboard.on("turn-ended", resolve));
  await chat.say(name);
  console.log((await ended).turn.reply);
  await switchboard.stop();
}
await store.close();
