import { getRequestListener } from "@hono/node-server";
import express from "express";
import { switchboard } from "./with-webhook.js";

const webhook = getRequestListener((request) => switchboard.webhook("home", request));

const app = express();
app.post("/hooks/home", webhook); // Before any body parser: a signature covers the raw bytes.
app.use(express.json());
app.listen(Number(process.env.PORT ?? 3000), "127.0.0.1");
