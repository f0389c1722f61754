import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** What is the same for every trial of a run. */
export interface LabSettings {
  /** Multiplies every count and every rest. Only 1 gives figures worth quoting. */
  readonly scale: number;
  /** The path of the built `cli.js`. */
  readonly gateway: string;
  /** Node's own flags for `coffer start`. */
  readonly nodeFlags: readonly string[];
  /** Where the results go, and what those flags write. */
  readonly outDirectory: string;
}

/** What one trial works with. All that it starts is ended when it closes. */
export class Lab {
  /** Fit for a file name. */
  readonly name: string;
  readonly settings: LabSettings;
  /** Makes an empty database on the run's one Postgres server, and returns its URL. */
  readonly createDatabase: () => Promise<string>;
  readonly #cleanups: (() => unknown)[] = [];

  constructor(name: string, settings: LabSettings, createDatabase: () => Promise<string>) {
    this.name = name;
    this.settings = settings;
    this.createDatabase = createDatabase;
  }

  scaled(amount: number): number {
    return Math.ceil(amount * this.settings.scale);
  }

  /** Cleanups run last to first. */
  defer(cleanup: () => unknown): void {
    this.#cleanups.push(cleanup);
  }

  async own<Part extends { close(): unknown }>(starting: Part | Promise<Part>): Promise<Part> {
    const part = await starting;
    this.defer(() => part.close());
    return part;
  }

  scratchDirectory(): string {
    const directory = mkdtempSync(join(tmpdir(), "coffer-bench-"));
    this.defer(() => rmSync(directory, { recursive: true, force: true, maxRetries: 10, retryDelay: 200 }));
    return directory;
  }

  async close(): Promise<void> {
    const cleanup = this.#cleanups.pop();
    if (!cleanup) return;
    try {
      await cleanup();
    } finally {
      await this.close();
    }
  }
}
