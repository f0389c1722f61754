import { useLayoutEffect, useState } from "preact/hooks";

/** A value that lives outside any screen, and that screens can follow. */
export class Cell<Value> {
  readonly #listeners = new Set<(value: Value) => void>();
  #value: Value;

  constructor(value: Value) {
    this.#value = value;
  }

  get value(): Value {
    return this.#value;
  }

  set(value: Value): void {
    this.#value = value;
    for (const listener of this.#listeners) listener(value);
  }

  follow(listener: (value: Value) => void): () => void {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }
}

export function useCell<Value>(cell: Cell<Value>): Value {
  const [, setSeen] = useState(cell.value);
  useLayoutEffect(() => cell.follow(setSeen), [cell]);
  return cell.value;
}
