import { afterAll, beforeAll, expect, test } from "vitest";
import { startFleet } from "./fleet.ts";

const DONE = expect.stringMatching(/^✅ done/);
const GAP = /^Coffer was out of reach/;

let fleet: Awaited<ReturnType<typeof startFleet>>;

beforeAll(async () => {
  fleet = await startFleet();
  await fleet.start();
});
afterAll(() => fleet.close());

test("each channel has one holder, and any instance takes a webhook or an operator's action", async () => {
  await fleet.holderOf("polled");
  const { holder } = await fleet.holderOf("hooked");
  for (const instance of fleet.instances) {
    const { name, gateway } = instance;
    fleet.platforms.hooked.setWebhookUrl(gateway.webhookUrl("hooked"));
    const owner = await fleet.owner("hooked", instance);
    expect(await owner.turn(`via-${name}`)).toEqual([`${holder.name} answers via-${name}`, DONE]);
    expect(fleet.notesOn(`via-${name}`)).toEqual([`${holder.name} began`, `${holder.name} finished`]);

    const notified = await gateway.run(["notify", "hooked", `Word from ${name}`, "--to", owner.person.id]);
    expect(notified).toMatchObject({ code: 0 });
    await owner.next(new RegExp(`^Word from ${name}$`));
  }
});

const FAILURES = {
  killed: {
    strike: ({ gateway }) => gateway.kill(),
    mend: ({ gateway }) => gateway.start(),
  },
  frozen: {
    strike: ({ gateway }) => process.kill(gateway.pid, "SIGSTOP"),
    mend: ({ gateway }) => process.kill(gateway.pid, "SIGCONT"),
  },
  "cut-off": {
    strike: ({ network }) => network.blackHole(),
    mend: ({ network }) => network.heal(),
  },
};

test.for(Object.keys(FAILURES))(
  "a standby takes over from a %s holder, which comes back to neither write, send nor start a turn",
  async (failure) => {
    const telegram = fleet.platforms.polled;
    const { holder: former, standbys } = await fleet.holderOf("polled");
    const [busy, throttled] = [await fleet.owner("polled"), await fleet.owner("polled")];
    const [running, queued, unsent, late] = ["await", "queued", "unsent", "late"].map(
      (word) => `${word}-${failure}`,
    );
    const backlog = async () =>
      (await former.get("/api/status")).channels.find(({ name }) => name === "polled");

    // The holder is left with a running turn, a queued one, and a reply that it is trying to send.
    busy.say(running);
    busy.say(queued);
    await expect.poll(backlog).toMatchObject({ running: 1, queued: 1, unsent: 0 });
    telegram.inject({ kind: "rate-limit", seconds: 1 }, { times: 1000 });
    throttled.say(unsent);
    await expect.poll(backlog).toMatchObject({ running: 1, queued: 1, unsent: 2 });

    await FAILURES[failure].strike(former);
    busy.say(late);
    const { holder } = await fleet.holderOf("polled", standbys);
    telegram.clearFaults();
    await busy.next(new RegExp(`answers ${late}`));

    fleet.release(running);
    await FAILURES[failure].mend(former);
    expect((await fleet.holderOf("polled")).holder).toBe(holder);
    const cutShort = failure === "killed" ? ["began"] : ["began", "finished"];
    await expect
      .poll(() => fleet.notesOn(running))
      .toEqual(cutShort.map((event) => `${former.name} ${event}`));
    // Whatever the former holder might send would be here before these answers.
    await Promise.all([busy, throttled].map((owner) => owner.expecting(/^Agent: /, "/status")));

    await expect
      .poll(() => busy.texts().filter((text) => !text.startsWith("Agent: ")))
      .toEqual([
        expect.stringMatching(new RegExp(`^⏹ interrupted · .*“${running}”.*/retry`)),
        ...[queued, late].flatMap((prompt) => [`${holder.name} answers ${prompt}`, DONE]),
      ]);
    await expect
      .poll(() => throttled.texts().filter((text) => !text.startsWith("Agent: ")))
      .toEqual([`${former.name} answers ${unsent}`, DONE]);
    for (const prompt of [queued, late])
      expect(fleet.notesOn(prompt)).toEqual([`${holder.name} began`, `${holder.name} finished`]);
    const records = await former.get(`/api/audit?limit=0&sender=${busy.person.id}`);
    expect(
      records.filter(({ details }) => details.turn_id).map(({ details }) => details.outcome ?? "started"),
    ).toEqual(["started", "interrupted", "started", "done", "started", "done"]);
  },
);

test("while the database is away nothing is acknowledged, and all three recover by themselves", async () => {
  const { polled: telegram, hooked: seatalk } = fleet.platforms;
  const { holder } = await fleet.holderOf("hooked");
  const probe = (path) =>
    Promise.all(fleet.instances.map(async ({ gateway }) => (await gateway.fetch(path)).status));
  seatalk.setWebhookUrl(holder.gateway.webhookUrl("hooked"));
  const [patient, active] = [await fleet.owner("polled"), await fleet.owner("hooked")];
  // Unlike the active owner, this one has no message that may still be in hand when the database comes back.
  const quiet = await fleet.owner("hooked");
  await Promise.all([active.turn("before"), quiet.turn("earlier")]);

  async function outage(meanwhile) {
    await fleet.postgres.stop();
    await expect.poll(() => probe("/readyz")).toEqual([503, 503, 503]);
    expect(await probe("/healthz")).toEqual([200, 200, 200]);
    await meanwhile?.();
    await fleet.postgres.start();
    await expect.poll(() => probe("/readyz")).toEqual([200, 200, 200]);
    await fleet.holderOf("hooked");
  }
  await outage(async () => {
    const [kept, lost] = [patient.say("kept"), active.say("lost")];
    await expect.poll(() => seatalk.pendingEvents()).toBe(0);
    expect([telegram.acknowledged(kept), seatalk.acknowledged(lost)]).toEqual([false, false]);
    expect([...fleet.notesOn("kept"), ...fleet.notesOn("lost")]).toEqual([]);
  });
  await expect.poll(patient.texts).toEqual([expect.stringMatching(/ answers kept$/), DONE]);
  await Promise.all([active.next(GAP), quiet.next(GAP)]);

  // A message that is sent but not yet marked may be repeated after a takeover.
  const backlog = async () =>
    (await holder.get("/api/status")).channels.flatMap(({ running, unsent }) => [running, unsent]);
  await expect.poll(async () => Math.max(...(await backlog()))).toBe(0);
  const notices = () => quiet.texts().filter((text) => GAP.test(text)).length;
  const told = notices();

  await outage();
  await quiet.turn("after");
  expect(notices()).toBe(told);
  expect(fleet.notesOn("lost").filter((note) => note.endsWith("began")).length).toBeLessThan(2);
  expect(await holder.gateway.run(["audit", "verify"])).toMatchObject({ code: 0 });
  expect([...telegram.violations(), ...seatalk.violations()]).toEqual([]);
});
