import { existsSync, readFileSync, rmSync } from "node:fs";
import { mkdtemp, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import type { Duplex } from "node:stream";
import { createSecureContext, rootCertificates } from "node:tls";
import { type AgentProcess, type StartOptions, startProcess } from "../../process/agent-process.ts";
import { findCommand, searchPath } from "../../process/find-command.ts";
import { locate, type Program } from "../../process/program.ts";
import { isListedHost } from "../../sandbox/hosts.ts";
import { addressOf, portOf } from "../../sandbox/outbound.ts";
import type { PolicyOptions, PolicyRequest } from "../../sandbox/policy.ts";
import type { AgentSetUp } from "../set-up.ts";
import { HELPERS, writeHelpers } from "./helpers.ts";
import { agentPolicy, layOut } from "./layout.ts";
import { modelKeys } from "./model-keys.ts";
import { bubblewrapArguments } from "./mounts.ts";
import { Occupant } from "./occupant.ts";
import { serveProxy } from "./proxy.ts";
import { runOutside } from "./run-outside.ts";
import { socketFilter } from "./seccomp.ts";

/** These lead to the operator's keys and services, or hold the password of their proxy. */
const KEPT_OUTSIDE = /^(SSH_AUTH_SOCK|GNUPGHOME|DBUS_\w+|XDG_RUNTIME_DIR|(HTTPS?|ALL|NO)_PROXY)$/i;
const AUTHORITY_FILES = /^(NODE_EXTRA_CA_CERTS|SSL_CERT_FILE|(REQUESTS|CURL)_CA_BUNDLE|GIT_SSL_CAINFO)$/;
const SYSTEM_AUTHORITIES = ["/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt"];
const LOOPBACK = /^(localhost|127\.0\.0\.1)$/;

/** Whose sandbox it is. */
export interface Confinement {
  readonly options: PolicyOptions;
  readonly request: PolicyRequest;
  readonly setUp: AgentSetUp;
  /** Where the agent calls Coffer's tools. It is reached as a model on this machine is. */
  readonly toolsUrl: string;
  /** The conversations that can be asked about what happens in it. */
  occupants(): readonly Occupant[];
}

/** Starts an agent in a sandbox, whose one way out is a proxy that lives as long as the process. */
export async function startSandboxed(
  program: Program,
  { options, request, setUp, occupants, toolsUrl }: Confinement,
  start: StartOptions,
): Promise<AgentProcess> {
  const policy = agentPolicy(program, options, request);
  const mounts = layOut(program, options, request, { policy, directories: setUp.directories });
  const keys = modelKeys(setUp.apis, program.env);
  const models = [...setUp.apis.map(({ url }) => new URL(url)), new URL(toolsUrl)];
  const without = (isLeftOut: (name: string) => boolean) =>
    Object.fromEntries(Object.entries(program.env).filter(([name]) => !isLeftOut(name)));

  async function admits(target: URL): Promise<boolean> {
    const { hostname } = target;
    const isModel = models.some((model) => model.hostname === hostname && portOf(model) === portOf(target));
    if (isModel || isListedHost(policy.hosts, hostname)) return true;
    if (setUp.telemetry?.test(hostname)) return false;
    return Occupant.likeliest(occupants())?.admits(hostname) ?? false;
  }

  const helpers = await mkdtemp(join(tmpdir(), "coffer-sandbox-"));
  const clear = () => rmSync(helpers, { recursive: true, force: true });
  try {
    await writeHelpers(helpers, findCommand("git", program.env));
    const trust = await arrangeTrust(helpers, keys.origins, program.env);
    const localModels = models.filter(({ hostname }) => LOOPBACK.test(hostname));
    const { folderFlag } = setUp;
    const args = [
      ...bubblewrapArguments([...mounts, { kind: "read", from: helpers, at: HELPERS }]),
      ...["--seccomp", "4", "--chdir", policy.workspace, "--", process.execPath, `${HELPERS}/relay.cjs`],
      JSON.stringify([...new Set(localModels.map((url) => `${url.hostname}:${portOf(url)}`))]),
      ...[locate(program), ...program.args],
      ...(request.repositories ?? []).flatMap((path) => (folderFlag ? [folderFlag, path] : [])),
    ];
    const env = {
      ...setUp.sandboxEnv,
      ...without((name) => KEPT_OUTSIDE.test(name) || setUp.withheld.includes(name)),
      ...policy.env,
      ...trust.env,
      ...keys.standIns,
      PATH: [`${HELPERS}/bin`, ...searchPath(program.env)].join(delimiter),
    };
    const agent = await startProcess({ ...program, command: "bwrap", args, env }, { ...start, pipes: 2 });
    const [line, forFilter] = agent.pipes as [Duplex, Duplex];
    forFilter.end(socketFilter());
    const outside = without((name) => name in keys.standIns || setUp.withheld.includes(name));
    serveProxy(line, {
      environment: program.env,
      keys,
      identity: trust.identity,
      authorities: trust.authorities,
      admits,
      serve: (incoming, response) =>
        runOutside(incoming, response, { occupants: occupants(), env: outside, branch: agent.branch }),
    });
    agent.ended.then(clear).catch(() => {});
    return agent;
  } catch (error) {
    clear();
    throw error;
  }
}

/**
 * To add a key to a request over TLS, the proxy must answer in the model's name. The sandbox is told to trust
 * a certificate made for that, beside whatever the operator trusts.
 */
async function arrangeTrust(helpers: string, origins: readonly string[], env: Program["env"]) {
  const read = (paths: string[]) => paths.filter(existsSync).map((path) => readFileSync(path, "utf8"));
  const variables = Object.keys(env).filter((name) => AUTHORITY_FILES.test(name));
  const own = read(variables.map((name) => env[name] ?? ""));
  const hosts = origins.filter((url) => url.startsWith("https:")).map((url) => addressOf(new URL(url)));
  if (hosts.length + own.length === 0) return {};

  const pair = hosts.length > 0 ? await (await import("./certificate.ts")).selfSigned(hosts) : undefined;
  const system = read(SYSTEM_AUTHORITIES);
  const authorities = [...(system.length > 0 ? system : rootCertificates), ...own];
  await writeFile(join(helpers, "authorities.pem"), [...authorities, pair?.cert].join("\n"));
  const pointed = ["NODE_EXTRA_CA_CERTS", "SSL_CERT_FILE", ...variables];
  return {
    identity: pair && createSecureContext(pair),
    authorities: own.length > 0 ? authorities : undefined,
    env: Object.fromEntries(pointed.map((name) => [name, `${HELPERS}/authorities.pem`])),
  };
}
