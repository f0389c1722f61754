import { CofferError, isCofferError } from "@coffer/agent-registry";
import { AcpOffer } from "../host-tools/for-acp.ts";
import { answeredWithin, HANDSHAKE_MS } from "../process/waiting.ts";
import type { Places } from "../workspace/instructions.ts";
import type { Connection } from "./connection.ts";
import { choicesIn, type OpenSession, type ResumeState } from "./session-state.ts";

/** Where a session works. */
interface Roots {
  readonly cwd: string;
  readonly additionalDirectories?: string[];
}

/** Resumes the stored session, or starts one. */
export async function openSession(
  connection: Connection,
  { workspace: cwd, repositories = [] }: Places,
  stored?: ResumeState,
  offer: AcpOffer = new AcpOffer(),
): Promise<OpenSession> {
  // An agent may refuse files outside its roots, and the workspace has only links to the repositories.
  const takesRoots = connection.capabilities.sessionCapabilities?.additionalDirectories;
  const roots: Roots = takesRoots ? { cwd, additionalDirectories: [...repositories] } : { cwd };
  const opening = stored ? resume(connection, roots, stored, offer) : start(connection, roots, offer);
  const opened = await answeredWithin(HANDSHAKE_MS, connection.process, opening);
  // A session that was still open keeps the tools that it has.
  if (opened.offer !== offer) offer.revoke();
  connection.sessions.set(opened.state.sessionId, opened);
  await opened.offer.fetchedBy(connection.process);
  return opened;
}

async function start(connection: Connection, roots: Roots, offer = new AcpOffer()): Promise<OpenSession> {
  const started = await connection.request("session/new", { ...roots, mcpServers: offer.mcpServers });
  return { state: { sessionId: started.sessionId, briefed: false }, offer, ...choicesIn(started) };
}

async function resume(
  connection: Connection,
  roots: Roots,
  state: ResumeState,
  offer: AcpOffer,
): Promise<OpenSession> {
  const open = connection.sessions.get(state.sessionId);
  if (open) return open;
  const { sessionCapabilities, loadSession } = connection.capabilities;
  let cause = "it keeps no sessions";
  if (sessionCapabilities?.resume || loadSession) {
    // Loading replays the history as updates. Nothing listens to the session yet, so they are dropped.
    const method = sessionCapabilities?.resume ? "session/resume" : "session/load";
    const load = () =>
      connection.request(method, { ...roots, mcpServers: offer.mcpServers, sessionId: state.sessionId });
    try {
      return { state, offer, ...choicesIn(await loggedIn(connection, roots, load)) };
    } catch (error) {
      if (!isCofferError(error, "AGENT_REFUSED")) throw error;
      cause = error.message;
    }
  }
  // A session that never got an answer had nothing to lose.
  if (!state.briefed) return start(connection, roots, offer);
  throw new CofferError("AGENT_CANNOT_RESUME", cause);
}

/** Gemini CLI starts a session on the key in its environment, but loads one only once it is told to use that key. */
async function loggedIn<T>(connection: Connection, roots: Roots, load: () => Promise<T>): Promise<T> {
  const methodId = connection.authMethods.find((id) => /api-key/.test(id));
  const unlessLoggedOut = (remedy: () => Promise<T>) => (error: unknown) => {
    if (methodId && isCofferError(error, "AGENT_LOGGED_OUT")) return remedy();
    throw error;
  };
  const withKey = async () => {
    await connection.request("authenticate", { methodId: methodId ?? "" });
    return load();
  };
  return load().catch(
    unlessLoggedOut(async () => {
      // This fails if a login has lapsed. Choosing the key then would erase the login, and change who pays.
      await start(connection, roots);
      return load().catch(unlessLoggedOut(withKey));
    }),
  );
}
