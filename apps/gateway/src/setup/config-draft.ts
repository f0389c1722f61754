import { Document, isMap, parseDocument } from "yaml";
import { parseConfigDocument, withPlainSpaces } from "../config/document.ts";
import { isRecord } from "../config/fill.ts";
import { impliedChannels } from "../config/implied.ts";
import type { Home } from "../home/home.ts";
import { readTextFile, writePrivateFile } from "../home/text-file.ts";
import type { Variables } from "../home/variables.ts";

const HEADING = ` Coffer's config. Values written as \${NAME} come from the environment, or from .env beside this file.
 Agents are found by themselves until you list them under "agents:". Check any change with: coffer doctor`;

/** The names of the channels that `config.yaml` lists. */
export function writtenChannels(home: Home): string[] {
  const { value } = parseConfigDocument(home.config, readTextFile(home.config) ?? "");
  return isRecord(value) && isRecord(value.channels) ? Object.keys(value.channels) : [];
}

/** Adds a channel to `config.yaml`, and keeps its comments and everything else in it. */
export function addChannel(home: Home, variables: Variables, name: string, entry: object): void {
  const text = readTextFile(home.config);
  // Read as text, an id such as 0012 is written back as it was.
  const document: Document =
    text === undefined ? new Document({}) : parseDocument(withPlainSpaces(text), { schema: "failsafe" });
  if (text === undefined) document.commentBefore = HEADING;
  // A channel that ran on its variable alone would end once others are listed.
  if (!isMap(document.get("channels")))
    document.set("channels", document.createNode(impliedChannels(variables)));
  document.setIn(["channels", name], document.createNode(entry));
  writePrivateFile(home.config, document.toString({ lineWidth: 0 }));
}
