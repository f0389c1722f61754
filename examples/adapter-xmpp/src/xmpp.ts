import { randomUUID } from "node:crypto";
import { on } from "node:events";
import { type ChannelAdapter, PlatformError } from "@coffer/channel-core";
import { type Client, jid, type Options, xml } from "@xmpp/client";
import { createClient, goOnline } from "./client.js";

/** Direct chats with an XMPP account. A sender is an account, whichever device it writes from. */
export function xmpp(account: Options): ChannelAdapter {
  let online: Client | undefined;
  return {
    dropsMissedEvents: true, // @xmpp/client acknowledges a message before Coffer has stored it.
    fits: ({ text }) => text.length <= 10_000,

    async listen(host, signal) {
      const connection = createClient(account);
      const stanzas = on(connection, "stanza", { signal, close: ["disconnect"] });
      try {
        await goOnline(connection, signal);
        online = connection;
        host.connected();
        for await (const [stanza] of stanzas) {
          const text = stanza.getChildText("body");
          if (stanza.attrs.type !== "chat" || !text) continue;
          const senderId = jid(stanza.attrs.from).bare().toString();
          const eventId = randomUUID(); // A client may reuse its own ids.
          await host.receive({ eventId, chatId: senderId, chatKind: "private", senderId, text });
        }
      } catch (error) {
        if (Object(error).condition === "not-authorized") {
          throw new PlatformError({ kind: "unauthorized" }, "Login refused. Check username and password.");
        }
        if (!signal.aborted) throw error;
      } finally {
        online = undefined;
        await connection.stop();
      }
    },

    async send({ chatId }, { text }) {
      if (!online) throw new PlatformError({ kind: "retry" }, "Not connected to the XMPP server.");
      const body = text.text.replace(/[^\t\n\r -\ufffd]/g, ""); // XML has no place for these.
      await online.send(xml("message", { type: "chat", to: chatId }, xml("body", {}, body)));
    },
  };
}
