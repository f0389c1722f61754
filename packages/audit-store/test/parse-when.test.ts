import { parseWhen } from "@coffer/audit-store";
import { afterAll, describe, expect, it, vi } from "vitest";

vi.stubEnv("TZ", "Europe/Berlin");
afterAll(() => vi.unstubAllEnvs());

const NOW = new Date("2027-01-10T12:00:00Z");

describe("parseWhen", () => {
  it.each([
    ["now", "2027-01-10T12:00:00Z"],
    ["2h", "2027-01-10T10:00:00Z"],
    ["-2h", "2027-01-10T10:00:00Z"],
    [" 2 Hours  ago\n", "2027-01-10T10:00:00Z"],
    ["２ｈ", "2027-01-10T10:00:00Z"],
    ["90 min", "2027-01-10T10:30:00Z"],
    ["1h30m", "2027-01-10T10:30:00Z"],
    ["1.5h", "2027-01-10T10:30:00Z"],
    ["1 week", "2027-01-03T12:00:00Z"],
    ["today", "2027-01-09T23:00:00Z"],
    ["Yesterday", "2027-01-08T23:00:00Z"],
    ["yesterday at 2:30 pm", "2027-01-09T13:30:00Z"],
    ["9:15", "2027-01-10T08:15:00Z"],
    ["2027-01-05", "2027-01-04T23:00:00Z"],
    ["2027/1/5", "2027-01-04T23:00:00Z"],
    ["20270105", "2027-01-04T23:00:00Z"],
    ["5 Jan 2027", "2027-01-04T23:00:00Z"],
    ["January 5, 2027", "2027-01-04T23:00:00Z"],
    ["2026-07-05 14:30", "2026-07-05T12:30:00Z"],
    ["2027-01-05T14:30:00.123456Z", "2027-01-05T14:30:00.123Z"],
    ["2027-01-05T14:30:00+05:30", "2027-01-05T09:00:00Z"],
    ["2027-01-05 14:30:00-08", "2027-01-05T22:30:00Z"],
    ["2027-01-05 12:30 am UTC", "2027-01-05T00:30:00Z"],
  ])("reads %j", (text, expected) => {
    expect(parseWhen(text, NOW)).toEqual(new Date(expected));
  });

  it("takes in the whole of a day that ends a range, even a short one", () => {
    expect(parseWhen("2027-01-05", NOW, "end")).toEqual(new Date("2027-01-05T23:00:00Z"));
    expect(parseWhen("2027-03-28", NOW, "end")).toEqual(new Date("2027-03-28T22:00:00Z"));
    expect(parseWhen("2027-01-05 14:30", NOW, "end")).toEqual(new Date("2027-01-05T13:30:00Z"));
  });

  it.each(["01/02/2027", "1.2.27", "01-02-2027 10:00"])("asks for the year first in %j", (text) => {
    expect(() => parseWhen(text, NOW)).toThrow(/day first or month first.*2027-01-05/);
  });

  it.each([
    "",
    "5",
    "soon",
    "2 parsecs",
    "1,5h",
    "2027-02-30",
    "2027-13-01",
    "2027-01-05 25:00",
    "5 Smarch 2027",
    "99999y",
    "9".repeat(100_000),
  ])("refuses what is no time (%#)", (text) => {
    expect(() => parseWhen(text, NOW)).toThrow(expect.objectContaining({ code: "INVALID_TIME" }));
  });
});
