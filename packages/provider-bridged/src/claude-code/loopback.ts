import { join } from "node:path";
import { readWorkspaceFile } from "@coffer/agent-registry";
import { checkouts } from "../workspace/instructions.ts";
import { textOf } from "../workspace/text-files.ts";
import type { Confinement } from "./confinement.ts";

const MAX_NPMRC_BYTES = 64 * 1024;
const REGISTRY_VARIABLE = /registry|index_url|^GOPROXY$/i;

/**
 * On Linux a sandboxed command has a loopback of its own, where its tests' servers listen. This finds the
 * services on the machine's loopback that the command or its package registry names, and returns the shell
 * lines that join each to the same port inside. A connection goes through the proxy, which asks first.
 */
export async function loopbackRelays(
  command: string,
  { places, program, bounds }: Confinement,
): Promise<string[]> {
  const projects = await Promise.all(
    checkouts(places).map((checkout) => readWorkspaceFile(places, join(checkout, ".npmrc"), MAX_NPMRC_BYTES)),
  );
  const texts = [
    command,
    ...projects.map((file) => file?.content.toString()),
    textOf(bounds?.policy.env.npm_config_globalconfig ?? ""),
    ...Object.entries(program.env).map(([name, value]) => REGISTRY_VARIABLE.test(name) && value),
  ];
  const named = [...texts.join("\n").matchAll(/\b(localhost|127\.0\.0\.1):(\d{1,5})\b/g)];
  if (named.length === 0) return [];
  const sockets = textOf("/proc/net/tcp") + textOf("/proc/net/tcp6");
  const hosts = new Map(named.map(([, host, port]) => [Number(port), host]));
  return [...hosts]
    .filter(([port]) => new RegExp(`:${port.toString(16).padStart(4, "0")} 0+:0000 0A `, "i").test(sockets))
    .map(([port, host]) => `coffer_relay ${host} ${port}`);
}
