/** What a service runs. */
export interface ServiceSpec {
  readonly command: readonly string[];
  readonly environment: Readonly<Record<string, string>>;
  /** Coffer's home, where it runs. */
  readonly directory: string;
}

/** One call to a service manager's own program. */
export interface Step {
  readonly command: readonly [program: string, ...args: string[]];
  /** It fails when there is nothing for it to do. */
  readonly mayFail?: boolean;
}

/** How one system keeps a user's program running. */
export interface ServiceManager {
  /** Where the definition goes. */
  readonly path: string;
  readonly definition: string;
  /** Run once the definition is written. */
  readonly install: readonly Step[];
  /** Run before it is removed. */
  readonly uninstall: readonly Step[];
  /** What the operator should know afterwards. */
  readonly notes: readonly string[];
}
