import { describeAdapter } from "@coffer/testkit";
import { startDiscordSimulator } from "@coffer/testkit/discord";
import { discord } from "../src/index.ts";

describeAdapter("Discord", async () => {
  const platform = await startDiscordSimulator();
  return { platform, adapter: discord(platform.adapterOptions), quotes: true, dropsRepeats: true };
});
