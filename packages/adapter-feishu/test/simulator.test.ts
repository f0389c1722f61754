import { createReadStream, readFileSync } from "node:fs";
import { startFeishuSimulator } from "@coffer/testkit/feishu";
import { Client } from "@larksuiteoapi/node-sdk";
import { expect, onTestFinished, test } from "vitest";

// The adapter makes its own calls, so the official client is what holds the simulator to the wire format.
test("the simulator serves the official client, and refuses what Feishu would", async () => {
  const platform = await startFeishuSimulator();
  onTestFinished(platform.close);
  const { apiRoot: domain, ...credentials } = platform.adapterOptions;
  const logger = { error() {}, warn() {}, info() {}, debug() {}, trace() {} };
  const { im } = new Client({ ...credentials, domain, logger });
  const receive_id = platform.createGroup();
  const send = (msg_type, content) =>
    im.message.create({
      params: { receive_id_type: "chat_id" },
      data: { receive_id, msg_type, content: JSON.stringify(content) },
    });
  const code = (call) =>
    call.then(
      () => 0,
      (error) => error.response.data.code,
    );

  const { data } = await send("text", { text: '<at user_id="all"></at> https://example.com' });
  expect([platform.pings().length, platform.previews()]).toEqual([1, ["https://example.com"]]);
  const path = { message_id: data.message_id };
  const file = await im.file.create({
    data: { file_type: "stream", file_name: "a.txt", file: createReadStream(import.meta.filename) },
  });
  const reply = await im.message.reply({
    path,
    data: { msg_type: "file", content: JSON.stringify(file), reply_in_thread: true },
  });
  expect(platform.messages()[1]).toMatchObject({ threadId: data.message_id, file: { name: "a.txt" } });
  const resource = await im.messageResource.get({
    path: { ...reply.data, ...file },
    params: { type: "file" },
  });
  expect((await resource.getReadableStream().toArray()).join("")).toBe(
    readFileSync(import.meta.filename, "utf8"),
  );

  const edit = () => code(im.message.update({ path, data: { msg_type: "text", content: '{"text":"new"}' } }));
  for (let count = 0; count < 20; count++) expect(await edit()).toBe(0);
  expect(await edit()).toBe(230072);
  const card = (content) =>
    code(send("interactive", { schema: "2.0", body: { elements: [{ tag: "markdown", content }] } }));
  expect(await card("fine")).toBe(0);
  expect(await card("[a](mailto:a@example.com)")).toBe(230001);
  expect(await card("|a|\n|-|\n\n".repeat(6))).toBe(230099);
  expect(await card("x".repeat(31_000))).toBe(230025);
  expect(platform.violations()).toHaveLength(4);
});
