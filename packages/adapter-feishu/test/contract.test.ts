import { describeAdapter } from "@coffer/testkit";
import { startFeishuSimulator } from "@coffer/testkit/feishu";
import { feishu } from "../src/index.ts";

describeAdapter("Feishu", async () => {
  const platform = await startFeishuSimulator({ retryDelaysMs: [300, 600, 1200, 2400] });
  return { platform, adapter: feishu(platform.adapterOptions), quotes: true, dropsRepeats: true };
});
