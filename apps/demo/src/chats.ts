import type { BotMessage, Person } from "@coffer/testkit";
import type { Line, Screen } from "./screen.ts";
import type { Side, Stage } from "./stage.ts";

const OWNER: Person = { id: "4242", name: "Owner" };
export const STRANGER: Person = { id: "9001", name: "Stranger" };

/** The same step on every platform at once, shown side by side. All that the bot says is shown. */
export class Chats {
  readonly #stage: Stage;
  readonly #screen: Screen;
  readonly #shown = new Set<string>();

  constructor(stage: Stage, screen: Screen) {
    this.#stage = stage;
    this.#screen = screen;
  }

  headings(): void {
    this.#screen.headings(this.#stage.sides.map(({ title }) => `${title} (simulated)`));
  }

  /** Resolves once the gateway has acknowledged it everywhere. */
  async say(words: string | ((side: Side) => string), person = OWNER): Promise<void> {
    const { sides, until } = this.#stage;
    const speaker = person === OWNER ? "owner" : "stranger";
    const sent = sides.map((side) => {
      const text = typeof words === "string" ? words : words(side);
      return { side, text, id: side.platform.say(person, text) };
    });
    await this.#screen.chats(sent.map(({ text }) => [{ speaker, text }]));
    await until("the gateway", () => sent.every(({ side, id }) => side.platform.acknowledged(id)));
  }

  /** Taps a button of the latest message that has it. */
  async tap(label: string, sides = this.#stage.sides): Promise<void> {
    for (const { platform } of sides) {
      const message = platform
        .messages(OWNER.id)
        .findLast(({ buttons }) => buttons.some((button) => button.label === label));
      if (!message) throw new Error(`No message has the button ${label}.`);
      platform.tap(OWNER, message, label);
    }
    const tapped: Line = { speaker: "owner", text: `(taps ${label})` };
    await this.#screen.chats(this.#stage.sides.map((side) => (sides.includes(side) ? [tapped] : [])));
  }

  /** The sides on which a request has a button with this label. */
  offering(label: string): Side[] {
    return this.#stage.sides.filter(({ platform }) =>
      platform.messages(OWNER.id).some(({ buttons }) => buttons.some((button) => button.label === label)),
    );
  }

  /** Shows what the bot says, once that includes `expected` on each of the sides. */
  async hear(expected: RegExp, sides = this.#stage.sides): Promise<void> {
    const { until } = this.#stage;
    const says = (pattern: RegExp) => (side: Side) =>
      this.#unshown(side).some(({ text }) => pattern.test(text));
    const [hasArrived, hasFailed] = [says(expected), says(/^❌/)];
    try {
      const arrival = until("the bot", () => sides.every((side) => hasArrived(side) || hasFailed(side)));
      await this.#screen.waiting("waiting for the bot", arrival);
      if (sides.some(hasFailed)) throw new Error("A turn failed.");
    } finally {
      await this.#screen.chats(this.#stage.sides.map((side) => this.#take(side)));
    }
  }

  #unshown({ channel, platform }: Side): BotMessage[] {
    return platform.messages(OWNER.id).filter(({ id }) => !this.#shown.has(`${channel} ${id}`));
  }

  #take(side: Side): Line[] {
    return this.#unshown(side).map(({ id, text, buttons }) => {
      this.#shown.add(`${side.channel} ${id}`);
      return { speaker: "bot", text, buttons: buttons.map(({ label }) => label) };
    });
  }
}
