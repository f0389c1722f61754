import { startLoopbackServer } from "../simulation/loopback-server.ts";
import { CallbackDelivery } from "./callback-delivery.ts";
import type { SimulatedEvent } from "./delivery.ts";
import { type Action, type Happening, People } from "./people.ts";
import { RestApi } from "./rest-api.ts";
import type { SeaTalkSimulator, SeaTalkSimulatorOptions } from "./simulator-types.ts";
import { SOCKET_PATH, SocketDelivery } from "./socket-delivery.ts";
import { type Settings, World } from "./world.ts";

const DEFAULTS: Omit<Settings, "mode"> = {
  port: 0,
  appId: "simulated-app",
  appSecret: "simulated-app-secret",
  signingSecret: "simulated-signing-secret",
  botName: "Coffer Bot",
  strictBytes: false,
  rateLimits: false,
  omitMessageIds: false,
  doubleEvents: false,
  answerTimeoutMs: 5000,
  retryDelaysMs: [250, 1000, 3000],
  heartbeatSeconds: 15,
};

/**
 * Starts a strict stand-in for the SeaTalk Open Platform, with one bot, on a loopback port.
 *
 * ```ts
 * const seatalk = await startSeaTalkSimulator({ mode: "socket" });
 * const config = { channels: { home: seatalk.channelConfig } };
 * seatalk.say({ id: "1001" }, "Hello");
 * await seatalk.close();
 * ```
 */
export async function startSeaTalkSimulator(options: SeaTalkSimulatorOptions): Promise<SeaTalkSimulator> {
  const world = new World({ ...DEFAULTS, ...options });
  const { appId, appSecret, signingSecret } = world.settings;
  const api = new RestApi(world);
  const people = new People(world);
  const server = await startLoopbackServer((...exchange) => api.handle(...exchange), options.port);
  world.url = server.url;

  const socketUrl = server.url.replace("http", "ws") + SOCKET_PATH;
  const callbacks = new CallbackDelivery(world);
  const sockets = new SocketDelivery(world, server.http);
  const byCallback = options.mode === "callback";
  const delivery = byCallback ? callbacks : sockets;
  const eventsByMessage = new Map<string, SimulatedEvent[]>();
  let held: SimulatedEvent[] | undefined;

  const wrap = ([chatId, type, event, at = world.now()]: Happening): SimulatedEvent => {
    const timestamp = Math.floor(at / 1000);
    const envelope = { event_id: world.nextId("7"), event_type: type, timestamp, app_id: appId, event };
    return { chatId, json: JSON.stringify(envelope), acknowledged: false };
  };
  const deliver = (event: SimulatedEvent): void => {
    world.lastEventAt.set(event.chatId, world.now());
    if (held) held.push(event);
    else delivery.deliver(event);
  };
  const publish = ({ messageId, events }: Action): string => {
    const wrapped = events.map(wrap);
    eventsByMessage.set(messageId, wrapped);
    wrapped.forEach(deliver);
    return messageId;
  };

  return {
    ...world.record.view,
    ...world.faults.controls,
    ...api.controls,
    channelConfig: {
      type: "seatalk",
      app_id: appId,
      app_secret: appSecret,
      api_root: server.url,
      ...(byCallback ? { signing_secret: signingSecret } : { socket_url: socketUrl }),
    },
    adapterOptions: {
      appId,
      appSecret,
      apiRoot: server.url,
      ...(byCallback ? { signingSecret } : { socketUrl }),
    },

    createGroup() {
      const group = world.nextId("g");
      world.groups.add(group);
      return group;
    },
    createThread: (chatId) => people.createThread(chatId),
    say: (person, text, how = {}) => publish(people.say(person, text, how)),
    backdates: true,
    sendVoiceNote: (person, place = {}) => publish(people.post(person, { tag: "audio" }, place)),
    tap: (person, message, label) => deliver(wrap(people.tap(person, message, label))),
    emit: (type, event) => publish({ messageId: world.nextId("raw"), events: [["", type, event]] }),
    reordered(act) {
      const events: SimulatedEvent[] = [];
      held = events;
      try {
        act();
      } finally {
        held = undefined;
      }
      events.reverse().forEach(deliver);
    },
    acknowledged(messageId) {
      const events = eventsByMessage.get(messageId) ?? [];
      return events.length > 0 && events.every((event) => event.acknowledged);
    },
    redeliver: (messageId) => eventsByMessage.get(messageId)?.forEach(deliver),
    pendingEvents: () => delivery.pending(),

    setWebhookUrl: (url) => callbacks.setUrl(url),
    async verifyWebhook() {
      const challenge = { seatalk_challenge: world.nextId("c-") };
      const answer = await callbacks.post(wrap(["", "event_verification", challenge]).json);
      return answer?.replace(/\s/g, "") === JSON.stringify(challenge);
    },
    connected: () => sockets.connected,
    kick: () => sockets.kick(),
    stallSocket: () => sockets.stall(),
    mentions: () => [...world.mentions],
    advanceClock(ms) {
      world.clockOffsetMs += ms;
    },
    revokeCredentials() {
      world.revoked = true;
      sockets.cutConnections();
    },
    cutConnections() {
      delivery.cutConnections();
      server.cutConnections();
    },
    close() {
      callbacks.close();
      sockets.close();
      return server.close();
    },
  };
}
