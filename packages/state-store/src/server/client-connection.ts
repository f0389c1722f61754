import type pg from "pg";
import { getTypeParser } from "../column-types.ts";
import { withDeadline } from "../deadline.ts";
import type { Connection, Statement } from "../engine.ts";
import { fieldOf, isStatementError } from "../errors.ts";

const types = { getTypeParser } as pg.CustomTypesConfig;

export async function runOn<Row>(
  client: pg.ClientBase,
  statement: Statement,
  timeoutMs: number,
): Promise<Row[]> {
  const { text, name, values } = statement;
  const running = client.query({ text, name, values: values as unknown[] | undefined, types });
  return (await withDeadline(running, statement.timeoutMs ?? timeoutMs)).rows ?? [];
}

/** Wraps a connected client. `giveBack` learns whether it can be used again. */
export function clientConnection(
  client: pg.ClientBase,
  timeoutMs: number,
  giveBack: (broken: boolean) => void,
): Connection {
  let failure: unknown;
  // A client that is checked out has no other listener, and an unheard error would end the process.
  const onError = (error: Error): void => {
    failure ??= error;
  };
  client.on("error", onError);
  return {
    async query<Row>(statement: Statement) {
      if (failure) throw failure;
      try {
        return await runOn<Row>(client, statement, timeoutMs);
      } catch (error) {
        // A server that refuses writes has been demoted: a new connection may reach its successor.
        if (!isStatementError(error) || fieldOf(error, "code") === "25006") failure = error;
        throw error;
      }
    },
    release() {
      if (!failure) client.off("error", onError);
      giveBack(failure !== undefined);
    },
  };
}

/** Closes a client without waiting for a server that may never answer. */
export function hangUp(client: pg.Client): void {
  void client.end();
  // On the next turn of the loop, once the goodbye is written.
  setImmediate(() => client.connection.stream.destroy());
}
