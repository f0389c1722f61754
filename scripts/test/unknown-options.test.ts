import { join } from "node:path";
import { expect, it } from "vitest";
import { root } from "../markdown.ts";

const load = (path) => import(join(root, "packages", path, "index.ts"));
const typo = { tpyo: 1 };
const refusal = expect.objectContaining({
  code: "INVALID_OPTION",
  message: expect.stringContaining('"tpyo"'),
});

it.each(
  [
    ["adapter-discord/src", "discord"],
    ["adapter-feishu/src", "feishu"],
    ["adapter-seatalk/src", "seatalk"],
    ["adapter-slack/src", "slack"],
    ["adapter-telegram/src", "telegram"],
    ["admin-api/src", "createAdminApi"],
    ["admin-api/src/client", "createAdminClient"],
    ["channel-core/src", "createSwitchboard"],
    ["provider-bridged/src", "acp"],
    ["provider-bridged/src", "claudeCode"],
    ["provider-bridged/src", "codex"],
    ["provider-bridged/src", "createProcessPool"],
    ["provider-builtin/src", "builtinAgent"],
    ["state-store/src", "embeddedStore", "directory"],
    ["state-store/src", "postgresStore", {}],
    ["state-store/src", "serverStore", "postgres://"],
  ].map(([path, name, ...before]) => ({ path, name, before })),
)("$name refuses an unknown option", async ({ path, name, before }) => {
  const factory = (await load(path))[name];
  expect(() => factory(...before, typo)).toThrow(refusal);
});

it("so do an agent's settings and the switchboard's methods", async () => {
  const { createRegistry, createSwitchboard, memoryStore } = await load("channel-core/src");
  const { webChat } = await load("adapter-web/src");
  expect(() => createRegistry({ echo: { provider: String, ...typo } })).toThrow(refusal);
  const board = createSwitchboard({
    store: memoryStore(),
    agents: {},
    channels: { home: { adapter: webChat() } },
  });
  for (const name of ["pair", "admit", "unpair", "schedule"])
    await expect(board[name]("home", typo)).rejects.toThrow(refusal);
  for (const name of ["notify", "prompt"])
    await expect(board[name]("home", "a", typo)).rejects.toThrow(refusal);
  await expect(board.status(typo)).rejects.toThrow(refusal);
});
