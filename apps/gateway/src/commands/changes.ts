import { CofferError } from "@coffer/agent-registry";
import parseDuration from "parse-duration";
import { claimHome } from "../home/claim.ts";
import { openHome } from "../home/home.ts";
import { count, localTime, type Reporting, report } from "../terminal/output.ts";
import { withGateway } from "../wiring/connect.ts";

export function reload(options: Reporting): Promise<void> {
  return whileRunning("The next one reads the config as it starts: coffer start", async (client) => {
    const result = await client.reload();
    const { changed, needs_restart: rest } = result;
    await report(options, result, () => [
      changed.length > 0
        ? `Applied: ${changed.join(", ")}. No running turn was cut.`
        : "Nothing that a reload applies has changed.",
      rest.length > 0 && `These change only with a restart: ${rest.join(", ")}. Run coffer drain before it.`,
    ]);
  });
}

export function drain(options: Reporting & { timeout: string }): Promise<void> {
  const timeoutMs = /[a-z]/i.test(options.timeout) ? parseDuration(options.timeout) : null;
  if (timeoutMs === null)
    throw new CofferError("INVALID_OPTION", "Give --timeout with a unit, such as 90s or 10m.");
  return whileRunning("There is nothing to wait for.", async (client) => {
    const result = await client.drain({ timeoutSeconds: timeoutMs / 1000 });
    if (result.running > 0) {
      throw new CofferError(
        "STILL_RUNNING",
        `${count(result.running, "turn")} did not end within ${options.timeout}, so the gateway goes on as before. Allow longer with --timeout, or restart now and have them interrupted.`,
      );
    }
    await report(options, result, () => [
      `No turn is running, and new ones wait. Restart the gateway now, or it goes on by itself at ${localTime(result.resumes_at)}.`,
    ]);
  });
}

async function whileRunning(otherwise: string, use: Parameters<typeof withGateway<void>>[2]): Promise<void> {
  const home = openHome();
  const claim = await claimHome(home);
  if ("gateway" in claim) return withGateway(home, claim.gateway, use, { anyRelease: true });
  claim.release();
  throw new CofferError("NOT_RUNNING", `No gateway is running. ${otherwise}`);
}
