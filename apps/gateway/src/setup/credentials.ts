import { log, password, text } from "@clack/prompts";
import { CofferError, errorMessage } from "@coffer/agent-registry";
import { type Finding, redactor, type SetupQuestion } from "@coffer/channel-core";
import { readEntries } from "../config/entries.ts";
import { Mistakes } from "../config/mistakes.ts";
import type { Variables } from "../home/variables.ts";
import type { Catalogue } from "../plugins/catalogue.ts";
import { inert } from "../terminal/output.ts";
import { buildChannels, noLogger } from "../wiring/build-parts.ts";
import { ask, interactive } from "./ask.ts";
import { checkChannel } from "./check-channel.ts";
import type { Platform } from "./platforms.ts";

const SHOW = { ok: log.success, warning: log.warn, error: log.error };

/** A question with its answer. */
export interface Credential extends SetupQuestion {
  readonly value: string;
}

/** Takes a channel's credentials from the variables or the operator, until its platform accepts them. */
export async function gatherCredentials(
  catalogue: Catalogue,
  { type, guide, secrets = [] }: Platform,
  fields: readonly SetupQuestion[],
  variables: Variables,
): Promise<Credential[]> {
  let asking = fields.some(({ variable, optional }) => !optional && !variables[variable]);
  if (asking) log.info(guide.instructions);

  for (;;) {
    const credentials: Credential[] = [];
    for (const field of fields) {
      const value =
        (asking && (await askFor(field, secrets.includes(field.key), variables))) ||
        variables[field.variable];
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
    for (const { level, message } of findings) SHOW[level](inert(message));
    if (!failure) return credentials;
    asking = true;
  }
}

async function askFor(
  field: SetupQuestion,
  secret: boolean,
  variables: Variables,
): Promise<string | undefined> {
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
    Object.values(buildChannels({ channels, environment: process.env }, noLogger)).map(({ adapter }) =>
      checkChannel(adapter),
    ),
  );
  const found = findings.flat();
  if (!found.some(({ level }) => level === "error")) {
    for (const { plugin, options } of channels) {
      const message = plugin.guide?.afterwards?.(options);
      if (message) found.push({ level: "ok", message });
    }
  }
  return found.map(({ level, message }) => ({ level, message: redact(message) }));
}
