import { describeAdapter } from "@coffer/testkit";
import { afterAll } from "vitest";
import { xmpp } from "../src/xmpp.js";
import { owner, startProsody, stranger } from "./prosody.js";

const prosody = await startProsody();
afterAll(() => prosody.close());

describeAdapter("xmpp", async () => ({
  adapter: xmpp(prosody.bot),
  platform: await prosody.people(),
  people: { owner, stranger },
}));
