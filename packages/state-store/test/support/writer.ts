// A process that holds the channel `home` and commits until it is stopped, printing what it is told.
import { embeddedStore, serverStore } from "@coffer/state-store";

const [place = "", leaseTimeoutMs] = process.argv.slice(2);
const store = place.startsWith("postgres")
  ? serverStore(place, { leaseTimeoutMs: Number(leaseTimeoutMs) })
  : embeddedStore(place, { leanWasm: true });
const lease = await store.acquire("home", {
  suspended() {},
  resumed() {},
  lost: () => console.log("lost"),
  inboxChanged() {},
});
for (let n = 1; lease; n++) {
  try {
    await lease.commit(`${n}`, [{ type: "event-received", eventId: `${process.pid}:${n}` }]);
    console.log(`committed ${process.pid}:${n}`);
  } catch (error) {
    if (Object(error).code !== "STORE_UNAVAILABLE") break;
  }
}
await store.close();
