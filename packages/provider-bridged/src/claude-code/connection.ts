import { CofferError, errorMessage } from "@coffer/agent-registry";
import type { AgentProcess } from "../process/agent-process.ts";
import { trackRequests } from "../process/requests.ts";
import { handshake } from "../process/waiting.ts";
import * as protocol from "./protocol.ts";

/** Whoever a connection reports to. */
export interface Peer {
  message(message: protocol.Message): void;
  noise(): void;
  /** Answers one of the CLI's requests. */
  answer(request: { subtype: string }, withdrawn: AbortSignal): Promise<object>;
}

/** The control requests that travel both ways among Claude Code's messages. */
export interface Connection {
  request(subtype: string, fields?: object): Promise<unknown>;
  /** Waits until the CLI is ready. Fails with AGENT_CANNOT_RESUME if it rejects its session instead. */
  initialize(signal: AbortSignal, fields?: object): Promise<protocol.Initialized>;
}

export function connect(process: AgentProcess, peer?: Peer): Connection {
  const requests = trackRequests(process);
  const answering = new Map<string, AbortController>();
  let firstResult: protocol.Result | undefined;

  async function answer({ request_id, request }: protocol.ControlRequest): Promise<void> {
    const withdrawn = new AbortController();
    answering.set(request_id, withdrawn);
    const outcome = await Promise.resolve(peer?.answer(request, withdrawn.signal)).then(
      (response) => ({ subtype: "success", response }),
      (error: unknown) => ({ subtype: "error", error: errorMessage(error) }),
    );
    answering.delete(request_id);
    if (withdrawn.signal.aborted) return;
    process.send({ type: "control_response", response: { request_id, ...outcome } });
  }

  process.listen({
    noise: () => peer?.noise(),
    message(message: protocol.Message) {
      switch (message.type) {
        case "control_request":
          return void answer(protocol.controlRequest.parse(message));
        case "control_cancel_request":
          return answering.get(protocol.controlCancel.parse(message).request_id)?.abort();
        case "control_response": {
          const { request_id, response, error } = protocol.controlResponse.parse(message).response;
          if (error === undefined) return requests.resolve(request_id, response);
          return requests.refuse(request_id, error);
        }
        case "result":
          firstResult ??= protocol.result.parse(message);
      }
      peer?.message(message);
    },
  });
  void process.ended.then(() => {
    for (const withdrawn of answering.values()) withdrawn.abort();
  });

  const request: Connection["request"] = (subtype, fields) =>
    requests.send((request_id) => ({ type: "control_request", request_id, request: { subtype, ...fields } }));

  return {
    request,
    async initialize(signal, fields) {
      try {
        return protocol.initialized.parse(await handshake(process, request("initialize", fields), signal));
      } catch (error) {
        if (signal.aborted || !firstResult?.is_error) throw error;
        throw new CofferError("AGENT_CANNOT_RESUME", firstResult.errors.join(" ") || errorMessage(error));
      }
    },
  };
}
