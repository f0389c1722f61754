/** A body, with its status and headers. */
export type Answer = readonly [body: unknown, status?: number, headers?: Readonly<Record<string, string>>];

/** One call to a simulated API. */
export interface RouteCall {
  readonly route: string;
  readonly body: Readonly<Record<string, unknown>>;
}

/** The log of an API's calls, and the answers that a test has put in place of the real ones. */
export class ScriptedRoutes {
  readonly log: RouteCall[] = [];
  readonly #answers = new Map<string, Answer[]>();
  /** To spread into a simulator. */
  readonly controls = {
    calls: (route?: string): RouteCall[] =>
      this.log.filter((call) => route === undefined || call.route === route),
    answerNext: (route: string, ...answer: Answer): void =>
      void this.#answers.set(route, [...(this.#answers.get(route) ?? []), answer]),
  };

  take(route: string): Answer | undefined {
    return this.#answers.get(route)?.shift();
  }
}
