import { serve } from "@hono/node-server";
import { Hono } from "hono";
import { switchboard } from "./with-webhook.js";

const app = new Hono();
app.post("/hooks/home", (context) => switchboard.webhook("home", context.req.raw));
serve({ fetch: app.fetch, hostname: "127.0.0.1", port: Number(process.env.PORT ?? 3000) });
