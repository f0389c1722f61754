import { CofferError, createRegistry, isCofferError, textAgent } from "@coffer/agent-registry";
import { expect, test } from "vitest";

const echo = textAgent((prompt) => prompt);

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
