import { once } from "node:events";
import { existsSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { startTelegramSimulator } from "@coffer/testkit/telegram";
import { expect, onTestFinished, test } from "vitest";
import { failure, owner, pairOwner, scratchGateway, texts, withEcho } from "./support.ts";

const KEY = "made-up-speech-key-1234";

async function chatWith(configure, channel = {}) {
  const telegram = await startTelegramSimulator();
  onTestFinished(() => telegram.close());
  const gateway = scratchGateway();
  const channels = { home: { ...telegram.channelConfig, pacing: false, ...channel } };
  gateway.configure(withEcho({ channels, transcription: configure(gateway) }));
  await gateway.start({ env: { TMPDIR: gateway.directory } });
  await pairOwner(gateway, telegram);
  const speak = (words) => telegram.sayVoice(owner, { content: Buffer.from(words), seconds: 2 });
  const hears = (pattern) =>
    expect.poll(() => texts(telegram)).toContainEqual(expect.stringMatching(pattern));
  const doctor = async () => (await gateway.run(["doctor"])).stdout;
  return { telegram, gateway, speak, hears, doctor };
}

test("a model transcribes, its key stays secret, and the channel's language holds", async () => {
  const calls = [];
  const server = createServer(async (request, response) => {
    const form = await new Response(request, { headers: request.headers }).formData();
    const [file, { authorization }] = [form.get("file"), request.headers];
    calls.push([request.url, authorization, form.get("model"), form.get("response_format"), file.name]);
    const text = await file.text();
    const body = text === "fail" ? { error: { message: `Bad key ${KEY}` } } : { text: `${text} ${KEY}` };
    response
      .writeHead(text === "fail" ? 401 : 200, { "content-type": "application/json" })
      .end(JSON.stringify(body));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close());
  const base_url = `http://127.0.0.1:${server.address().port}/v1`;
  const { telegram, gateway, speak, hears, doctor } = await chatWith(
    () => ({ api: "openai-compatible", base_url, model: "whisper-1", api_key: KEY }),
    { language: "zh-CN" },
  );

  speak("你好");
  await hears(/^🎤 “你好 \[redacted\]”/);
  await hears(/^✅ 完成/);
  expect(calls).toEqual([["/v1/audio/transcriptions", `Bearer ${KEY}`, "whisper-1", "json", "audio.ogg"]]);
  speak("fail");
  await hears(/^这条语音消息未被接收：Bad key .*HTTP 401/);
  expect(texts(telegram).join() + gateway.output()).not.toContain(KEY);
  expect(await doctor()).toMatch(/transcription.*second of silence/);
  server.close();
  expect(await doctor()).toMatch(/transcription.*silent WAV file failed/);
});

test("a command transcribes, and kill -9 meanwhile loses nothing", async () => {
  // It waits for as long as the file `hold` exists.
  const script =
    '#!/bin/sh\ncd "$(dirname "$0")"\necho "$1" > heard\nwhile [ -e hold ]; do sleep 0.1; done\ngrep -v broken "$1" || { echo "No sound" >&2; exit 3; }\n';
  const { telegram, gateway, speak, hears } = await chatWith((gateway) => {
    gateway.write("listen.sh", script, 0o700);
    return { command: ["./listen.sh"] };
  });
  const [hold, heard] = [gateway.write("hold", ""), `${gateway.home}/heard`];
  const id = speak("run the tests");
  await expect.poll(() => existsSync(heard) && telegram.acknowledged(id)).toBe(true);
  await gateway.kill();
  rmSync(hold);
  await gateway.start();
  await hears(/^✅ done/);
  speak("broken");
  await hears(/command failed \(3: No sound\)/);
  expect(texts(telegram).filter((text) => text.includes("run the tests"))).toHaveLength(2);
  expect(existsSync(readFileSync(heard, "utf8").trim())).toBe(false);
});

test.each([
  [{ command: "whisper --fast" }, /transcription.command.*a list/],
  [{ command: [] }, /name the program/],
  [{ command: ["whisper"], model: "tiny" }, /either a command or a model/],
  [{ api: "openai-compatible", model: "whisper-1" }, /transcription.base_url.*required/],
  [{ api: "openai", model: "whisper-1" }, /OPENAI_API_KEY/],
])("the mistake in %j is named", async (transcription, cause) => {
  expect(failure(await scratchGateway({ config: withEcho({ transcription }) }).run(["start"]))).toMatch(
    cause,
  );
});
