import { describeAdapter } from "@coffer/testkit";
import { startSeaTalkSimulator } from "@coffer/testkit/seatalk";
import { seatalk } from "../src/index.ts";

for (const mode of ["callback", "socket"]) {
  describeAdapter(`SeaTalk by ${mode}`, async () => {
    const platform = await startSeaTalkSimulator({ mode, strictBytes: true });
    return { platform, adapter: seatalk(platform.adapterOptions), quotes: true };
  });
}
