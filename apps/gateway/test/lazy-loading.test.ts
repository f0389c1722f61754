import { readFileSync } from "node:fs";
import { startFeishuSimulator } from "@coffer/testkit/feishu";
import { startSlackSimulator } from "@coffer/testkit/slack";
import { expect, test } from "vitest";
import { closing, scratchGateway, withEcho } from "./support.ts";

/** The adapters and platform libraries in what a gateway loads. */
async function loadedBy(channels: object, command?: string) {
  const gateway = scratchGateway({ config: withEcho({ channels }) });
  const list = gateway.write("loaded", "");
  const hook = gateway.write(
    "hook.cjs",
    `const { appendFileSync } = require("node:fs");
    require("node:module").registerHooks({ load(url, context, next) {
      appendFileSync(${JSON.stringify(list)}, url + "\\n");
      return next(url, context);
    } });`,
  );
  const env = { NODE_OPTIONS: `--require ${hook}` };
  await (command ? gateway.run([command], { env }) : gateway.start({ env }));
  const { outputs } = JSON.parse(readFileSync(new URL("../dist/metafile-esm.json", import.meta.url), "utf8"));
  const sources = readFileSync(list, "utf8")
    .match(/(?<=gateway\/)dist\/.*/g)
    .flatMap((file) => Object.keys(outputs[file].inputs))
    .join("\n")
    .matchAll(/\/(adapter-(?!web)\w+|@slack|@discordjs|@larksuiteoapi|grammy)\//g);
  return [...new Set([...sources].map(([, name]) => name))].sort();
}

test("an adapter loads only if the config uses it, and its library only once it connects", async () => {
  const slack = await closing(startSlackSimulator({ mode: "socket" }));
  const office = slack.channelConfig;
  expect(await Promise.all([loadedBy({}), loadedBy({ office }, "usage"), loadedBy({ office })])).toEqual([
    [],
    ["adapter-slack"],
    ["@slack", "adapter-slack"],
  ]);
});

test("reading a Feishu channel's config does not load its library", async () => {
  const { channelConfig: china } = await closing(startFeishuSimulator());
  expect(await loadedBy({ china }, "usage")).toEqual(["adapter-feishu"]);
});
