import { render } from "preact";
import { App } from "./app.tsx";
import { startRouter } from "./data/router.ts";
import { startSession } from "./data/session.ts";
import { startTheme } from "./data/theme.ts";

startTheme();
startSession();
startRouter();
render(<App />, document.getElementById("root") as HTMLElement);
