import { once } from "node:events";
import { existsSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";
import { startTestPostgres } from "@coffer/testkit/postgres";
import { describe, expect, onTestFinished, test } from "vitest";
import { bystander, closing, failure, scratchGateway, withEcho } from "./support.ts";

describe("on a server", () => {
  test("a second gateway on the home is refused, one on another home stands by, and none forgets the server", async () => {
    const postgres = await closing(startTestPostgres());
    const env = {
      COFFER_DATABASE_URL: await postgres.createDatabase(),
      COFFER_ADMIN_TOKEN: "one-token-for-both-homes",
    };
    const config = withEcho({ channels: { home: { type: "probe" } } });
    const [first, second] = [scratchGateway({ config, env }), scratchGateway({ config, env })] as const;
    await first.start();
    expect(failure(await first.run(["start"]))).toMatch(/already running/);
    await second.json("pair", "home");
    await second.start();
    expect(await second.json("status")).toMatchObject({ channels: { 0: { state: "standby" } } });
    await expect.poll(() => first.json("audit")).toMatchObject([{ event_type: "CHANNEL_PAIRING_ISSUED" }]);
    expect(["data", "admin-token"].filter((name) => existsSync(join(first.home, name)))).toEqual([]);

    // As from cron, or another terminal: an empty embedded database must not stand in for the server.
    await first.stop();
    const result = await first.run(["backup", "saved"], { env: { COFFER_DATABASE_URL: undefined } });
    expect(failure(result)).toMatch(/last ran on a Postgres server.*COFFER_DATABASE_URL/);
  });

  test("SIGTERM ends a start that is still waiting for it", async () => {
    const silent = createServer().listen(0, "127.0.0.1");
    onTestFinished(() => void silent.close());
    await once(silent, "listening");
    const database = `postgres://127.0.0.1:${(silent.address() as AddressInfo).port}/coffer`;
    const start = scratchGateway({ config: withEcho({ database }) }).spawn(["start"]);
    const [socket] = await once(silent, "connection");
    socket.on("error", () => {}).resume();
    start.child.kill("SIGTERM");
    expect(await start.ended).toEqual({ code: 0, stdout: "", stderr: "" });
  });

  test("one that does not answer is reported without its password", async () => {
    const { port } = await bystander();
    const database = `postgres://coffer:s3cret%2Dword@127.0.0.1:${port}/coffer`;
    const stderr = failure(await scratchGateway({ config: withEcho({ database }) }).run(["start"]));
    expect(stderr).toMatch(/database|Postgres/);
    expect(stderr).not.toMatch(/s3cret/);
  });
});
