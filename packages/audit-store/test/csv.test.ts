import { text } from "node:stream/consumers";
import { type AuditRecord, toCsv } from "@coffer/audit-store";
import { describe, expect, it } from "vitest";

const HEADER = "id,at,event_type,actor,resource,details,hash,agent,sender_id,sender_name\n";
const record = (fields: Partial<AuditRecord>): AuditRecord => ({
  id: 1,
  at: "2027-01-05T12:00:00.000Z",
  event_type: "T",
  actor: "operator",
  resource: "channel:home",
  details: {},
  hash: "ab",
  ...fields,
});

describe("toCsv", () => {
  it("writes the header alone when there are no records", async () => {
    expect(await text(toCsv([]))).toBe(HEADER);
  });

  it("gives the agent and the person columns of their own", async () => {
    const named = record({ actor: "agent:echo", details: { sender_id: "7", sender_name: "=Ann" } });
    expect(await text(toCsv([named]))).toMatch(/,ab,echo,7,'=Ann\n$/);
  });

  it("keeps details in one cell, as JSON", async () => {
    expect(await text(toCsv([record({ details: { chat_id: "-100123", name: 'a,"b"' } })]))).toBe(
      `${HEADER}1,2027-01-05T12:00:00.000Z,T,operator,channel:home,` +
        `"{""chat_id"":""-100123"",""name"":""a,\\""b\\""""}",ab,,,\n`,
    );
  });

  it.each(["=1+1", "+1", "-1", "@SUM(A1)", "\t=1"])("keeps %j from running as a formula", async (actor) => {
    expect(await text(toCsv([record({ actor })]))).toContain(`,'${actor},`);
  });

  it.each(["a\n=1", "a\r=1"])("keeps a line break inside its cell (%j)", async (actor) => {
    expect(await text(toCsv([record({ actor })]))).toContain(`,"${actor}",`);
  });

  it("writes one header however many chunks there are", async () => {
    const lines = (await text(toCsv(Array.from({ length: 1001 }, (_, id) => record({ id }))))).split("\n");
    expect(lines.map((line) => line.split(",")[0])).toEqual([
      "id",
      ...[...Array(1001).keys()].map(String),
      "",
    ]);
  });
});
