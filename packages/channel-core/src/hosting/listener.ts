import type { ChannelAdapter } from "../adapter/channel-adapter.ts";
import type { AdapterHost } from "../adapter/host.ts";
import { failureOf } from "../adapter/platform-error.ts";
import type { CommandTable } from "../commands/table.ts";
import type { ChannelSettings } from "../settings/settings.ts";
import { backoff, pause, sharedAbortController } from "../support/waiting.ts";

const LONGEST_PAUSE_MS = 30_000;

export interface ListenerObserver {
  /** Events flow again after a start or a failure. */
  connected(): void;
  failed(error: unknown): void;
  unauthorized(error: unknown): void;
}

/** Keeps an adapter's `listen` running while it is wanted, and never two at once. */
export class Listener {
  readonly #settings: ChannelSettings;
  readonly #commands: CommandTable;
  readonly #host: AdapterHost;
  readonly #observer: ListenerObserver;
  #abort: AbortController | undefined;
  #ended: Promise<void> = Promise.resolve();
  #adapter: ChannelAdapter | undefined;
  #menuPublished = false;

  constructor(
    settings: ChannelSettings,
    commands: CommandTable,
    host: AdapterHost,
    observer: ListenerObserver,
  ) {
    this.#settings = settings;
    this.#commands = commands;
    this.#host = host;
    this.#observer = observer;
  }

  start(): void {
    if (this.#abort) return;
    this.#abort = sharedAbortController();
    this.#menuPublished &&= this.#adapter === this.#settings.adapter;
    this.#adapter = this.#settings.adapter;
    const { signal } = this.#abort;
    this.#ended = this.#ended.then(() => this.#listen(signal));
  }

  stop(): Promise<void> {
    this.#abort?.abort();
    this.#abort = undefined;
    return this.#ended;
  }

  async #listen(signal: AbortSignal): Promise<void> {
    let failures = 0;
    let isConnected = false;
    const connected = (): void => {
      if (isConnected || signal.aborted) return;
      isConnected = true;
      failures = 0;
      this.#observer.connected();
      void this.#publishMenu(signal);
    };
    while (!signal.aborted) {
      let error: unknown = new Error("The adapter stopped listening by itself.");
      try {
        await this.#settings.adapter.listen({ ...this.#host, connected }, signal);
      } catch (thrown) {
        error = thrown;
      }
      if (signal.aborted) return;
      const failure = failureOf(error);
      if (failure.kind === "unauthorized") return this.#observer.unauthorized(error);
      isConnected = false;
      this.#observer.failed(error);
      await pause(failure.kind === "wait" ? failure.ms : backoff(++failures, LONGEST_PAUSE_MS), signal);
    }
  }

  async #publishMenu(signal: AbortSignal): Promise<void> {
    const { adapter, report } = this.#settings;
    if (this.#menuPublished) return;
    this.#menuPublished = true;
    try {
      await adapter.menu?.publish(this.#commands.menu(this.#settings), signal);
    } catch (error) {
      this.#menuPublished = failureOf(error).kind === "refused";
      if (!signal.aborted) report("The command menu could not be set", error, "warn");
    }
  }
}
