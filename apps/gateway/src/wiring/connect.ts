import { once } from "node:events";
import { request as httpRequest, type IncomingMessage } from "node:http";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { type AdminClient, createAdminClient } from "@coffer/admin-api/client";
import { CofferError, isCofferError } from "@coffer/agent-registry";
import manifest from "../../package.json" with { type: "json" };
import { readAdminToken } from "../home/admin-token.ts";
import { type Claim, claimHome, type RunningGateway } from "../home/claim.ts";
import { type Home, openHome } from "../home/home.ts";
import { readVariables } from "../home/variables.ts";
import type { Needs } from "./own-api.ts";

type Use<Result> = (client: AdminClient, gateway?: RunningGateway) => Promise<Result>;

/** Calls `use` with a client of the running gateway or, if there is none, of an API in this process. */
export async function withClient<Result>(use: Use<Result>, needs?: Needs): Promise<Result> {
  const home = openHome();
  return withClaim(home, await claimHome(home), use, needs);
}

export async function withClaim<Result>(
  home: Home,
  claim: Claim,
  use: Use<Result>,
  needs?: Needs,
): Promise<Result> {
  if ("gateway" in claim) return withGateway(home, claim.gateway, use, needs);
  const { withOwnApi } = await import("./own-api.ts");
  return withOwnApi(home, claim.release, use, needs);
}

export async function withGateway<Result>(
  home: Home,
  gateway: RunningGateway,
  use: Use<Result>,
  needs?: Needs,
): Promise<Result> {
  // Another release's answers could be misread. Without an owner's role, for example, a channel looks unpaired.
  if (gateway.version !== manifest.version && !needs?.anyRelease) throw otherRelease(gateway);
  const token = readAdminToken(home, readVariables(home));
  try {
    return await use(createAdminClient({ url: gateway.adminUrl, token, fetch: directFetch }), gateway);
  } catch (error) {
    if (gateway.version !== manifest.version && isCofferError(error, "NOT_FOUND"))
      throw otherRelease(gateway);
    if (!isCofferError(error, "UNAUTHORIZED")) throw error;
    throw new CofferError(
      "UNAUTHORIZED",
      `The running gateway (process ${gateway.pid}) has another admin token. Set COFFER_ADMIN_TOKEN as it was when the gateway started, or restart the gateway.`,
    );
  }
}

function otherRelease({ pid }: RunningGateway): CofferError {
  return new CofferError(
    "OTHER_RELEASE",
    `The running gateway (process ${pid}) is of another release than this command. Restart the gateway to finish the upgrade.`,
  );
}

/** The global `fetch` can hand the token to a proxy, refuses some ports, and gives up on a long restore. */
async function directFetch({ url, method, headers, body }: Request): Promise<Response> {
  const request = httpRequest(url, { method, headers: Object.fromEntries(headers), agent: false });
  // A refusal can arrive while the body is still going, and it says more than the broken pipe does.
  pipeline(body ?? [], request).catch(() => {});
  const [answer] = (await once(request, "response")) as [IncomingMessage];
  return new Response(Readable.toWeb(answer), {
    status: answer.statusCode,
    headers: { "content-type": answer.headers["content-type"] ?? "" },
  });
}
