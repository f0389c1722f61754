import { CofferError, isCofferError } from "@coffer/agent-registry";
import { AcpOffer } from "../host-tools/for-acp.ts";
import { answeredWithin, HANDSHAKE_MS } from "../process/waiting.ts";
import type { Connection } from "./connection.ts";
import { choicesIn, type OpenSession, type ResumeState } from "./session-state.ts";

/** Resumes the stored session, or starts one. */
export async function openSession(
  connection: Connection,
  cwd: string,
  stored?: ResumeState,
  offer: AcpOffer = new AcpOffer(),
): Promise<OpenSession> {
  const opening = stored ? resume(connection, cwd, stored, offer) : start(connection, cwd, offer);
  const opened = await answeredWithin(HANDSHAKE_MS, connection.process, opening);
  // A session that was still open keeps the tools that it has.
  if (opened.offer !== offer) offer.revoke();
  connection.sessions.set(opened.state.sessionId, opened);
  await opened.offer.fetchedBy(connection.process);
  return opened;
}

async function start(connection: Connection, cwd: string, offer = new AcpOffer()): Promise<OpenSession> {
  const started = await connection.request("session/new", { cwd, mcpServers: offer.mcpServers });
  return { state: { sessionId: started.sessionId, briefed: false }, offer, ...choicesIn(started) };
}

async function resume(
  connection: Connection,
  cwd: string,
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
      connection.request(method, { cwd, mcpServers: offer.mcpServers, sessionId: state.sessionId });
    try {
      return { state, offer, ...choicesIn(await loggedIn(connection, cwd, load)) };
    } catch (error) {
      if (!isCofferError(error, "AGENT_REFUSED")) throw error;
      cause = error.message;
    }
  }
  // A session that never got an answer had nothing to lose.
  if (!state.briefed) return start(connection, cwd, offer);
  throw new CofferError("AGENT_CANNOT_RESUME", cause);
}

/** Gemini CLI starts a session on the key in its environment, but loads one only once it is told to use that key. */
async function loggedIn<T>(connection: Connection, cwd: string, load: () => Promise<T>): Promise<T> {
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
      await start(connection, cwd);
      return load().catch(unlessLoggedOut(withKey));
    }),
  );
}
