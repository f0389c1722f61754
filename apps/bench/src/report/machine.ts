import { availableParallelism, cpus, loadavg, totalmem } from "node:os";
import pg from "pg";

export interface Machine {
  readonly cpu: string;
  readonly cores: number;
  readonly memoryGigabytes: number;
  readonly system: string;
  readonly node: string;
  readonly postgres: string;
  /** As the run began. Far from zero, other work was sharing the cores. */
  readonly loadAverage: number;
}

/** Rejects a server that would not make commits durable, since its figures would flatter. */
export async function describeMachine(databaseUrl: string): Promise<Machine> {
  const client = new pg.Client(databaseUrl);
  await client.connect();
  const { rows } = await client
    .query(`select split_part(current_setting('server_version'), ' ', 1) as version,
      current_setting('fsync') = 'on' and current_setting('synchronous_commit') <> 'off' as durable`)
    .finally(() => client.end());
  if (!rows[0].durable) throw new Error("This Postgres has fsync or synchronous_commit off. Turn both on.");
  return {
    cpu: cpus()[0]?.model.trim() ?? "unknown",
    cores: availableParallelism(),
    memoryGigabytes: Math.round(totalmem() / 2 ** 30),
    system: `${process.platform} ${process.arch}`,
    node: process.versions.node,
    postgres: rows[0].version,
    loadAverage: loadavg()[0] ?? 0,
  };
}
