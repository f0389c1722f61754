import { EventGate } from "../simulation/event-gate.ts";
import { startLoopbackServer } from "../simulation/loopback-server.ts";
import { channelChanged } from "./events.ts";
import { Gateway, type GatewayEvent } from "./gateway.ts";
import { People } from "./people.ts";
import { API_PATH, RestApi } from "./rest-api.ts";
import type { DiscordSimulator, DiscordSimulatorOptions } from "./simulator-types.ts";
import { BOT, BOT_ROLE_ID, CHANNEL_TYPE, TOKEN, World } from "./world.ts";

/**
 * Starts a strict stand-in for Discord's REST API and WebSocket, with one bot, on a loopback port.
 *
 * ```ts
 * const discord = await startDiscordSimulator();
 * const config = { channels: { home: discord.channelConfig } };
 * discord.say({ id: "1001" }, "Hello");
 * await discord.close();
 * ```
 */
export async function startDiscordSimulator(
  options: DiscordSimulatorOptions = {},
): Promise<DiscordSimulator> {
  const world = new World(options);
  const server = await startLoopbackServer((...exchange) => api.handle(...exchange), options.port);
  world.url = server.url;
  const gateway = new Gateway(world, server.http);
  const api: RestApi = new RestApi(world, gateway);
  const apiRoot = server.url + API_PATH;

  const events = new Map<string, GatewayEvent>();
  const gate = new EventGate<GatewayEvent>((event) => gateway.publish(event));
  let lastArchivedAt = 0;
  const people = new People(world, (event) => {
    if (event.id) events.set(event.id, event);
    gate.pass(event);
  });

  return {
    ...world.record.view,
    ...world.faults.controls,
    ...api.routes.controls,
    channelConfig: { type: "discord", token: TOKEN, api_root: apiRoot },
    adapterOptions: { token: TOKEN, apiRoot },
    botId: BOT.id,
    botRoleId: BOT_ROLE_ID,
    backdates: true,
    setWebhookUrl() {
      throw new Error("Discord sends messages only over its WebSocket.");
    },

    privateChatId: (person) => world.privateChannel(person.id).id,
    createGroup({ forum = false } = {}) {
      const channel = world.addChannel(forum ? CHANNEL_TYPE.forum : CHANNEL_TYPE.text);
      gateway.publish(channelChanged(world, "CHANNEL_CREATE", channel));
      return channel.id;
    },
    createThread(group, how = {}) {
      const thread = world.addChannel(
        how.private ? CHANNEL_TYPE.privateThread : CHANNEL_TYPE.publicThread,
        group,
      );
      gateway.publish(channelChanged(world, "THREAD_CREATE", thread));
      return thread.id;
    },
    setThreadState(id, state) {
      const thread = world.channel(id);
      // Discord's times have microseconds, so no two threads share one.
      lastArchivedAt = Math.max(world.now(), lastArchivedAt + 1);
      Object.assign(thread, { archivedAt: lastArchivedAt, locked: state === "locked" });
      if (state === "deleted") world.channels.delete(id);
      gateway.publish(channelChanged(world, state === "deleted" ? "THREAD_DELETE" : "THREAD_UPDATE", thread));
    },
    blockBot(person) {
      world.privateChannel(person.id).blocked = true;
    },
    say: (person, text, how) => people.say(person, text, how),
    sayVoice: (person, { content, seconds }, how) => people.sayVoice(person, content, seconds, how),
    sendVoiceNote: (person, place) => people.sayVoice(person, Buffer.from("OggS"), 2, place),
    sendRaw: (person, extra, place) => people.post(person, { extra }, place),
    tap: (person, message, label) => people.tap(person, message, label),
    useCommand: (...use) => people.useCommand(...use),
    interactionAnswers: () => [...world.interactions.values()].map(({ answer }) => answer),
    pings: () => [...world.pings],
    previews: () => [...world.previews],

    acknowledged: (id) => gateway.acknowledged(id),
    redeliver(id) {
      const event = events.get(id);
      if (event) gateway.publish(event);
    },
    reordered: (act) => gate.reordered(act),
    connected: () => gateway.connected,
    sessions: () => ({ ...gateway.counts }),
    expireSession: () => gateway.endSession(),
    closeSocket: (code) => gateway.closeSocket(code),
    requestReconnect: () => gateway.requestReconnect(),
    stallSocket: () => gateway.stall(),
    advanceClock(ms) {
      world.clockOffsetMs += ms;
    },
    revokeCredentials() {
      world.revoked = true;
      gateway.closeSocket(4004);
    },
    cutConnections() {
      gateway.cutConnections();
      server.cutConnections();
    },
    close() {
      gateway.close();
      return server.close();
    },
  };
}
