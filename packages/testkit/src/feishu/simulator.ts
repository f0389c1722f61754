import { EventGate } from "../simulation/event-gate.ts";
import { startLoopbackServer } from "../simulation/loopback-server.ts";
import { Redelivery } from "../simulation/redelivery.ts";
import { LongConnection, type Parcel } from "./long-connection.ts";
import { OpenApi } from "./open-api.ts";
import { People } from "./people.ts";
import type { FeishuSimulator, FeishuSimulatorOptions } from "./simulator-types.ts";
import { APP_ID, APP_SECRET, BOT, newId, TENANT_KEY, Tenant } from "./tenant.ts";

const RETRY_DELAYS_MS = [15_000, 300_000, 3600_000, 6 * 3600_000];

/**
 * Starts a strict stand-in for Feishu's API and long connection, with one app, on a loopback port.
 *
 * ```ts
 * const feishu = await startFeishuSimulator();
 * const config = { channels: { home: feishu.channelConfig } };
 * feishu.say({ id: "1001" }, "Hello");
 * await feishu.close();
 * ```
 */
export async function startFeishuSimulator(options: FeishuSimulatorOptions = {}): Promise<FeishuSimulator> {
  const tenant = new Tenant(options);
  const server = await startLoopbackServer((...exchange) => api.handle(...exchange), options.port);
  tenant.url = server.url;
  const connection = new LongConnection(tenant, server.http);
  const api: OpenApi = new OpenApi(tenant, connection);
  const delivery = new Redelivery(tenant.faults, connection);

  const parcels = new Map<string, Parcel>();
  const gate = new EventGate<Parcel>((parcel) => {
    const delaysMs = parcel.type === "card.action.trigger" ? [] : (options.retryDelaysMs ?? RETRY_DELAYS_MS);
    void delivery.deliver(parcel, delaysMs);
  });
  const people = new People(tenant, (parcel, messageId) => {
    if (messageId) parcels.set(messageId, parcel);
    gate.pass(parcel);
  });

  return {
    ...tenant.record.view,
    ...tenant.faults.controls,
    ...api.routes.controls,
    channelConfig: { type: "feishu", app_id: APP_ID, app_secret: APP_SECRET, api_root: server.url },
    adapterOptions: { appId: APP_ID, appSecret: APP_SECRET, apiRoot: server.url },
    botId: BOT.openId,
    backdates: true,
    setWebhookUrl() {
      throw new Error("This Feishu sends events only over the long connection.");
    },

    privateChatId: (person) => tenant.privateChat(person.id).id,
    createGroup: ({ topics } = {}) => Object.assign(tenant.addChat(newId("oc_")), { hasTopics: topics }).id,
    createThread(group) {
      const sender = { openId: "ou_colleague", tenantKey: TENANT_KEY };
      return tenant.post({ chat: tenant.chat(group), type: "text", content: '{"text":"A topic"}', sender })
        .id;
    },
    say: (person, text, how) => people.say(person, text, how),
    sayVoice: (person, voice, how) => people.sayVoice(person, voice, how),
    sendVoiceNote: (person, place) =>
      people.sayVoice(person, { content: Buffer.from("OggS"), seconds: 2 }, place),
    sendRaw: (...message) => people.post(...message),
    forward: (...forward) => people.forward(...forward),
    tap: (person, message, label) => people.tap(person, message, label),
    recall(id) {
      tenant.message(id).recalled = true;
    },
    removeBot(group) {
      tenant.chat(group).hasBot = false;
    },
    pings: () => [...tenant.pings],
    previews: () => [...tenant.previews],

    acknowledged: (id) => parcels.get(id)?.acknowledged === true,
    redeliver(id) {
      const parcel = parcels.get(id);
      // Feishu may repeat a message under a new event id.
      if (parcel) gate.pass(Object.assign(parcel, { eventId: newId("") }));
    },
    withoutEvents: (act) => void gate.holdBack(act),
    reordered: (act) => gate.reordered(act),
    sockets: () => connection.sockets,
    pendingEvents: () => delivery.pending,
    stallSockets: () => connection.stall(),
    advanceClock(ms) {
      tenant.clockOffsetMs += ms;
    },
    revokeCredentials() {
      tenant.revoked = true;
      connection.cutConnections();
    },
    cutConnections: server.cutConnections,
    close() {
      delivery.close();
      return server.close();
    },
  };
}
