import { CofferError } from "@coffer/agent-registry";
import { v7 as newId } from "uuid";
import type { Channel } from "../hosting/channel.ts";
import type { Store } from "../store/store.ts";
import { demand } from "../support/demand.ts";
import { findTurn } from "./prompt.ts";

export async function stopTurn(store: Store, named: (name: string) => Channel, id: string): Promise<void> {
  demand(typeof id === "string", "A turn's id", "a string");
  const turn = await findTurn({ store }, id);
  if (!turn) throw new CofferError("NO_SUCH_TURN", "No turn has that id. List the running turns to find it.");
  if (turn.state !== "running") {
    const why = turn.state === "queued" ? "has not started" : "has already ended";
    throw new CofferError("TURN_NOT_RUNNING", `That turn ${why}, so there is nothing to stop.`);
  }
  await named(turn.channel).perform({ id: newId(), type: "stop-turn", laneId: turn.laneId, turnId: id });
}
