import { describeAdapter } from "@coffer/testkit";
import { startSlackSimulator } from "@coffer/testkit/slack";
import { slack } from "../src/index.ts";

for (const mode of ["socket", "events"]) {
  describeAdapter(`Slack by ${mode}`, async () => {
    const platform = await startSlackSimulator({ mode });
    return { platform, adapter: slack(platform.adapterOptions), quotes: true };
  });
}
