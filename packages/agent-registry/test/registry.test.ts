import {
  CofferError,
  checkTurnEvent,
  createRegistry,
  errorMessage,
  isCofferError,
  textAgent,
} from "@coffer/agent-registry";
import { expect, test } from "vitest";

const echo = textAgent((prompt) => prompt);
const eventsOf = (provider) =>
  Array.fromAsync(provider.run({ prompt: "hello", signal: new AbortController().signal }));

test("keys match in any letter case, and an auxiliary agent is reachable but not routable", () => {
  const registry = createRegistry({
    Main: (prompt) => prompt,
    titler: { provider: echo, role: "auxiliary" },
  });
  expect(registry.get("MAIN")).toMatchObject({
    key: "Main",
    turnTimeoutMs: 7_200_000,
    approvalTimeoutMs: 3_600_000,
  });
  expect(registry.get("titler").provider).toBe(echo);
  expect(registry.routable().map(({ key }) => key)).toEqual(["Main"]);
});

test.each([
  ["two words", "INVALID_AGENT_KEY"],
  ["", "INVALID_AGENT_KEY"],
  ["ECHO", "DUPLICATE_AGENT"],
])("the key %j is refused with %s", (key, code) => {
  expect(() => createRegistry({ echo }).register(key, echo)).toThrow(expect.objectContaining({ code }));
});

test("a check that fails makes an agent unavailable", async () => {
  const registry = createRegistry({
    echo,
    broken: { ...echo, availability: () => Promise.reject(new Error("no CLI")) },
  });
  expect(await registry.availability("echo")).toEqual({ available: true });
  expect(await registry.availability("broken")).toEqual({ available: false, reason: "no CLI" });
});

test("close reaches every provider, whichever of them fail", async () => {
  let closed = false;
  const close = async () => {
    closed = true;
  };
  await createRegistry({
    first: { ...echo, close: () => Promise.reject(new Error("no")) },
    second: { ...echo, close },
  }).close();
  expect(closed).toBe(true);
});

test("an error from another copy of the package is recognised, and a lookalike is not", async () => {
  const copy = await import("../src/coffer-error.ts?copy");
  const error = new copy.CofferError("NOT_PAIRED", "Pair first.");
  expect(error).not.toBeInstanceOf(CofferError);
  expect([isCofferError(error, "NOT_PAIRED"), isCofferError(error, "OTHER")]).toEqual([true, false]);
  expect(isCofferError(Object.assign(new Error("x"), { code: "NOT_PAIRED" }))).toBe(false);
});

test.each([
  [undefined, /must be a function/],
  ["claude", /must be a function/],
  [Promise.resolve(echo), /must be a function/],
  [{ provider: {} }, /must be a function/],
  [{ provider: echo, role: "helper" }, /role .* "routable" or "auxiliary"/],
  [{ provider: echo, turnTimeoutMs: "2h" }, /turnTimeoutMs .* milliseconds/],
  [{ provider: echo, approvalTimeoutMs: 0 }, /approvalTimeoutMs .* milliseconds/],
])("the definition %j is refused as it is registered", (mine, message) => {
  expect(() => createRegistry({ mine })).toThrow(
    expect.objectContaining({ code: "INVALID_OPTION", message: expect.stringMatching(message) }),
  );
});

test("settings apply to a function, and beside a provider's own members", async () => {
  const registry = createRegistry({
    quick: { provider: (prompt) => prompt, turnTimeoutMs: 1000 },
    titler: { ...echo, role: "auxiliary" },
  });
  expect(registry.routable()).toMatchObject([{ key: "quick", turnTimeoutMs: 1000 }]);
  expect(await eventsOf(registry.get("quick").provider)).toEqual([{ type: "text", text: "hello" }]);
});

test.each([0, { text: "hello" }, echo])(
  "a function that returns %j fails its turn, and says why",
  async (reply) => {
    await expect(eventsOf(textAgent(() => reply))).rejects.toThrow("must return its reply as a string");
  },
);

test.each([
  ["hello", /yielded something that is no event.*type: "text"/],
  [null, /no event/],
  [{ text: "h" }, /no event.*text, tool-start, tool-end, usage, status, resume/],
  [{ type: "text", content: "hello" }, /"text" event needs a string as its "text"/],
  [{ type: "tool-start", id: "1" }, /"tool-start" event needs a string as its "name"/],
])("the event %j is refused, with what is wrong", (event, message) => {
  expect(() => checkTurnEvent(event)).toThrow(message);
});

test("a failed fetch is described with its reason", () => {
  const error = new TypeError("fetch failed", { cause: new Error("connect ECONNREFUSED 127.0.0.1:8080") });
  expect(errorMessage(error)).toBe("fetch failed: connect ECONNREFUSED 127.0.0.1:8080");
});

test.each([{ status: 500 }, Object.create(null)])(
  "a thrown %j is described as having no message",
  (thrown) => {
    expect(errorMessage(thrown)).toBe("an object with no message was thrown");
  },
);
