import type { AdminClient } from "@coffer/admin-api/client";
import { CofferError } from "@coffer/agent-registry";
import { findGateway } from "../home/claim.ts";
import { locateHome } from "../home/home.ts";
import { localTime, paint, type Reporting, report } from "../terminal/output.ts";
import { withGateway } from "../wiring/connect.ts";

export async function printConsoleLink(options: Reporting): Promise<void> {
  const home = locateHome();
  const gateway = findGateway(home);
  if (!gateway) {
    throw new CofferError(
      "NOT_RUNNING",
      "The gateway serves the console, and it is not running. Start it with: coffer start",
    );
  }
  const link = await withGateway(home, gateway, (client) => consoleLink(client, gateway.adminUrl));
  await report(options, link, () => [
    link.url,
    process.stdout.isTTY && paint("dim", `It signs in one browser, until ${localTime(link.expires_at)}.`),
  ]);
}

export async function consoleLink(
  client: AdminClient,
  adminUrl: string,
): Promise<{ url: string; expires_at: string }> {
  const { ticket, expires_at } = await client.ticket();
  return { url: `${adminUrl}/#ticket=${ticket}`, expires_at };
}
