import { log, password, text } from "@clack/prompts";
import { CofferError, errorMessage } from "@coffer/agent-registry";
import { type Finding, redactor } from "@coffer/channel-core";
import { readEntries } from "../config/entries.ts";
import { Mistakes } from "../config/mistakes.ts";
import type { Variables } from "../home/variables.ts";
import { Catalogue } from "../plugins/catalogue.ts";
import { inert } from "../terminal/output.ts";
import { buildChannels, noLogger } from "../wiring/build-parts.ts";
import { ask, interactive } from "./ask.ts";
import { checkChannel } from "./check-channel.ts";
import { type Field, PLATFORMS, type PlatformType } from "./platforms.ts";

/** A field with its value. */
export interface Credential extends Field {
  readonly value: string;
}

/** Takes a channel's credentials from the variables or the operator, until its platform accepts them. */
export async function gatherCredentials(
  type: PlatformType,
  fields: readonly Field[],
  variables: Variables,
): Promise<Credential[]> {
  const catalogue = new Catalogue({}, {});
  const secret = (await catalogue.find("channel", type))?.secrets ?? [];
  let asking = fields.some(({ variable, optional }) => !optional && !variables[variable]);
  if (asking) log.info(PLATFORMS[type].guide);

  for (; ; asking = true) {
    const credentials: Credential[] = [];
    for (const field of fields) {
      const value =
        (asking && (await askFor(field, secret.includes(field.key), variables))) || variables[field.variable];
      if (value) credentials.push({ ...field, value });
    }
    if (!asking) log.info(`Using ${credentials.map(({ variable }) => variable).join(", ")}, as already set.`);

    const findings = await tryCredentials(type, credentials, catalogue);
    const failure = findings.find(({ level }) => level === "error");
    if (failure && !interactive) {
      const names = credentials.map(({ variable }) => variable).join(" or ");
      throw new CofferError(
        "CREDENTIALS_REFUSED",
        `${failure.message}\nNothing was written. Correct ${names}, and run this again.`,
      );
    }
    for (const { level, message } of findings) {
      ({ ok: log.success, warning: log.warn, error: log.error })[level](inert(message));
    }
    if (!failure) return credentials;
  }
}

async function askFor(field: Field, secret: boolean, variables: Variables): Promise<string | undefined> {
  const { question: message, variable, optional } = field;
  if (!message || (!interactive && (optional || variables[variable]))) return undefined;
  const validate = (answer = ""): string | undefined =>
    optional || answer.trim() ? undefined : "This one is needed.";
  const answer = await ask(() => (secret ? password : text)({ message, validate }), `Set ${variable}.`);
  return answer?.trim();
}

async function tryCredentials(
  type: string,
  credentials: readonly Credential[],
  catalogue: Catalogue,
): Promise<Finding[]> {
  const entry = { type, ...Object.fromEntries(credentials.map(({ key, value }) => [key, value])) };
  const mistakes = new Mistakes(() => "");
  const channels = await readEntries("channel", { [type]: entry }, catalogue, mistakes);
  try {
    mistakes.throwIfAny();
  } catch (error) {
    return [{ level: "error", message: errorMessage(error) }];
  }
  const redact = redactor(channels.flatMap(({ secrets }) => secrets));
  const findings = await Promise.all(
    Object.values(buildChannels({ channels }, noLogger)).map(({ adapter }) => checkChannel(adapter)),
  );
  return findings.flat().map(({ level, message }) => ({ level, message: redact(message) }));
}
