import { EventGate } from "../simulation/event-gate.ts";
import { startLoopbackServer } from "../simulation/loopback-server.ts";
import { Redelivery } from "../simulation/redelivery.ts";
import type { Parcel } from "./parcel.ts";
import { People } from "./people.ts";
import { SignedRequests } from "./signed-requests.ts";
import type { SlackSimulator, SlackSimulatorOptions } from "./simulator-types.ts";
import { SocketMode } from "./socket-mode.ts";
import { WebApi } from "./web-api.ts";
import { APP, APP_TOKEN, BOT, BOT_TOKEN, type Fields, SIGNING_SECRET, TEAM, Workspace } from "./workspace.ts";

const DEFAULTS: Required<Omit<SlackSimulatorOptions, "mode">> = {
  port: 0,
  missingScopes: [],
  appMentions: false,
  rateLimits: false,
  pageSize: 999,
  answerTimeoutMs: 3000,
  retryDelaysMs: [100, 1000, 5000],
};

/**
 * Starts a strict stand-in for Slack, with one workspace and one app, on a loopback port.
 *
 * ```ts
 * const slack = await startSlackSimulator({ mode: "socket" });
 * const config = { channels: { home: slack.channelConfig } };
 * slack.say({ id: "1001" }, "Hello");
 * await slack.close();
 * ```
 */
export async function startSlackSimulator(options: SlackSimulatorOptions): Promise<SlackSimulator> {
  const workspace = new Workspace({ ...DEFAULTS, ...options });
  const people = new People(workspace);
  const api = new WebApi(workspace, () => sockets.issueUrl());
  const server = await startLoopbackServer((...exchange) => api.handle(...exchange), options.port);
  workspace.url = server.url;
  const apiRoot = `${server.url}/api`;

  const bySocket = options.mode === "socket";
  const sockets: SocketMode = new SocketMode(workspace, server.http);
  const requests = new SignedRequests(workspace);
  const transport = bySocket ? sockets : requests;
  const delivery = new Redelivery<Parcel>(workspace.faults, transport);
  const parcelsById = new Map<string, Parcel[]>();
  // Slack tries an event three more times, and a tap or a slash command never.
  const gate = new EventGate<Parcel>((parcel) => {
    void delivery.deliver(parcel, parcel.type === "events_api" ? workspace.settings.retryDelaysMs : []);
  });

  function publish(id: string, parcels: Parcel[]): string {
    parcelsById.set(id, parcels);
    for (const parcel of parcels) gate.pass(parcel);
    return id;
  }

  workspace.onPost = ({ id: channel, isDirect, hasBot }, message) => {
    if (!hasBot) return;
    const wrap = (fields: Fields): Parcel => {
      const event = { ...message, channel, event_ts: message.ts, ...fields };
      const ids = { team_id: TEAM, api_app_id: APP, event_id: workspace.nextId("Ev") };
      const payload = { type: "event_callback", ...ids, event_time: Number.parseInt(message.ts, 10), event };
      return { type: "events_api", channel, payload };
    };
    const isMention = workspace.settings.appMentions && !isDirect && message.text.includes(`<@${BOT.user}>`);
    publish(message.ts, [
      ...(isMention ? [wrap({ type: "app_mention" })] : []),
      wrap({ channel_type: isDirect ? "im" : "channel" }),
    ]);
  };

  return {
    ...workspace.record.view,
    ...workspace.faults.controls,
    ...api.controls,
    channelConfig: {
      type: "slack",
      bot_token: BOT_TOKEN,
      api_root: apiRoot,
      ...(bySocket ? { app_token: APP_TOKEN } : { signing_secret: SIGNING_SECRET }),
    },
    adapterOptions: {
      botToken: BOT_TOKEN,
      apiRoot,
      ...(bySocket ? { appToken: APP_TOKEN } : { signingSecret: SIGNING_SECRET }),
    },
    botUserId: BOT.user,
    backdates: true,
    commandPrefix: "!",

    createGroup() {
      const id = workspace.nextId("C");
      return workspace.open(id, id).id;
    },
    createThread: (group) => people.createThread(group),
    removeBot(group) {
      workspace.joined(group).hasBot = false;
    },
    setProfile: ({ id, name }, profile) => void workspace.users.set(id, { name, ...profile }),
    say: (person, text, how = {}) => people.say(person, text, how),
    sayVoice: (person, { content, seconds }, how = {}) => people.sayVoice(person, content, seconds, how),
    sendVoiceNote: (person, place = {}) => people.sayVoice(person, new Uint8Array(64), 2, place),
    sendRaw: (person, fields, place = {}) => people.post(person, fields, place),
    tap: (person, message, label) => gate.pass(people.tap(person, message, label)),
    slashCommand: (person, text, place = {}) =>
      publish(workspace.nextId("command"), [people.slashCommand(person, text, place)]),
    withoutEvents: (act) => void gate.holdBack(act),
    reordered: (act) => gate.reordered(act),
    acknowledged: (id) => parcelsById.get(id)?.every((parcel) => parcel.acknowledged) ?? false,
    redeliver: (id) => void publish(id, parcelsById.get(id) ?? []),
    pendingEvents: () => delivery.pending,

    setWebhookUrl: (url) => requests.setUrl(url),
    async verifyWebhook() {
      const challenge = workspace.nextId("challenge");
      const payload = { type: "url_verification", token: "deprecated", challenge };
      const answer = await requests.post({ type: "events_api", channel: "", payload }, 0);
      return answer === challenge || answer === JSON.stringify({ challenge });
    },
    socketCount: () => sockets.sockets.length,
    disconnect(reason) {
      for (const socket of sockets.sockets) socket.send(JSON.stringify({ type: "disconnect", reason }));
    },
    stallSockets() {
      for (const socket of sockets.sockets) socket.pause();
    },
    mentions: () => [...workspace.mentions],
    previews: () => [...workspace.previews],
    revokeCredentials() {
      workspace.revoked = true;
      sockets.cutConnections();
    },
    cutConnections() {
      transport.cutConnections();
      server.cutConnections();
    },
    close() {
      delivery.close();
      return server.close();
    },
  };
}
