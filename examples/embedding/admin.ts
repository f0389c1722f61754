import { createAdminApi } from "@coffer/admin-api";
import { serve } from "@hono/node-server";
import { Hono } from "hono";
import { store, switchboard } from "./postgres.js";

const { ADMIN_TOKEN: token = "", PORT = 3000 } = process.env;
const closing = new AbortController();
const api = createAdminApi({
  switchboard,
  audit: store.audit,
  database: store,
  token,
  signal: closing.signal,
});

const app = new Hono().route("/admin", api);
const server = serve({ fetch: app.fetch, hostname: "127.0.0.1", port: Number(PORT) });
process.once("SIGTERM", () => {
  closing.abort(); // Ends the event streams, which would hold the server open.
  server.close();
});
