import { createHash, timingSafeEqual } from "node:crypto";
import type { Webhook } from "@coffer/channel-core";
import { parseJson } from "@coffer/http";
import type { EventReader } from "./event-reader.ts";
import { verification } from "./shapes.ts";

/** SeaTalk waits 5 s for an answer. */
const STORE_DEADLINE_MS = 4000;

/** Takes events as signed HTTP callbacks. The core has bounded their size. */
export function callbackWebhook(signingSecret: string, events: EventReader): Webhook {
  return {
    async handle(request, host) {
      const signature = request.headers.get("signature") ?? "";
      if (!/^[\da-f]{64}$/i.test(signature)) return unsigned();
      const body = Buffer.from(await request.arrayBuffer());
      // A plain hash of the bytes and then the secret: not an HMAC.
      const expected = createHash("sha256").update(body).update(signingSecret).digest();
      if (!timingSafeEqual(expected, Buffer.from(signature, "hex"))) return unsigned();

      const payload = parseJson(body.toString());
      if (payload === undefined) return new Response("The event is not JSON.", { status: 400 });
      if (Object(payload).event_type === "event_verification") return answerChallenge(payload);
      return (await endsInTime(events.hand(payload, host)))
        ? new Response(null, { status: 200 })
        : new Response("The event could not be stored in time.", { status: 503 });
    },
  };
}

function unsigned(): Response {
  return new Response("The signature does not match. Check the signing secret.", { status: 401 });
}

function answerChallenge(payload: unknown): Response {
  const challenge = verification.safeParse(payload).data?.event;
  return challenge ? Response.json(challenge) : new Response("The challenge is missing.", { status: 400 });
}

function endsInTime(work: Promise<void>): Promise<boolean> {
  return new Promise((resolve, reject) => {
    const deadline = setTimeout(resolve, STORE_DEADLINE_MS, false);
    work.finally(() => clearTimeout(deadline)).then(() => resolve(true), reject);
  });
}
