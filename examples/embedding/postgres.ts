import { telegram } from "@coffer/adapter-telegram";
import { createSwitchboard } from "@coffer/channel-core";
import { postgresStore } from "@coffer/state-store";
import pg from "pg";

const { TELEGRAM_BOT_TOKEN: token = "", TELEGRAM_API_ROOT: apiRoot, DATABASE_URL } = process.env;
const pool = new pg.Pool({ connectionString: DATABASE_URL });
// Without a listener, pg ends the process when the server drops an idle connection.
pool.on("error", (error) => console.warn(error.message));

export const store = postgresStore(pool);
export const switchboard = createSwitchboard({
  store,
  agents: { shout: (prompt) => prompt.toUpperCase() },
  channels: { home: { adapter: telegram({ token, apiRoot }) } },
});
await switchboard.start();
process.once("SIGTERM", async () => {
  await switchboard.stop();
  await pool.end();
});

if ((await store.peers("home")).length === 0) {
  console.log(`Send the bot this code: ${(await switchboard.pair("home")).code}`);
}
