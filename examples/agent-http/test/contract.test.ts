import { describeProvider } from "@coffer/testkit";
import { afterAll } from "vitest";
import { httpAgent } from "../src/index.js";
import { startService } from "./service.js";

const service = await startService();
afterAll(() => service.close());

describeProvider("http", () => httpAgent(service.options), {
  repeat: (text) => text,
  recall: "recall",
  fail: { prompt: "fail", cause: "out of order" },
  hang: { prompt: "hang", running: service.unanswered },
});
