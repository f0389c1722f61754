import { render } from "preact";
import { App } from "./app.tsx";
import { warnBeforeLeaving } from "./data/outgoing.ts";
import { startRouter } from "./data/router.ts";
import { startSession } from "./data/session.ts";
import { startTheme } from "./data/theme.ts";

startTheme();
startSession();
startRouter();
warnBeforeLeaving();
render(<App />, document.getElementById("root") as HTMLElement);
