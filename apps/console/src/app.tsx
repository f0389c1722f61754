import {
  Bot,
  History,
  LayoutDashboard,
  LogOut,
  MessageCircle,
  RadioTower,
  ShieldCheck,
  SunMoon,
} from "lucide-preact";
import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { useCell } from "./data/cell.ts";
import { connected, goLive } from "./data/live.ts";
import { linkTo, place } from "./data/router.ts";
import { api, session, signOut } from "./data/session.ts";
import { nextTheme, theme } from "./data/theme.ts";
import { useQuery } from "./data/use-query.ts";
import logo from "./logo.svg";
import { Agents } from "./screens/agents.tsx";
import { Audit } from "./screens/audit.tsx";
import { Channels } from "./screens/channels.tsx";
import { Chat } from "./screens/chat.tsx";
import { Conversations } from "./screens/conversations.tsx";
import { Overview } from "./screens/overview.tsx";
import { SignIn } from "./screens/sign-in.tsx";

const SCREENS = [
  { path: "", label: "Overview", Icon: LayoutDashboard, Screen: Overview },
  { path: "chat", label: "Chat", Icon: MessageCircle, Screen: Chat },
  { path: "channels", label: "Channels", Icon: RadioTower, Screen: Channels },
  { path: "agents", label: "Agents", Icon: Bot, Screen: Agents },
  { path: "history", label: "History", Icon: History, Screen: Conversations },
  { path: "audit", label: "Audit", Icon: ShieldCheck, Screen: Audit },
] as const;

export function App(): VNode | null {
  const current = useCell(session);
  if (current.state === "out") return <SignIn reason={current.reason} />;
  return current.state === "in" ? <Shell /> : null;
}

function Shell(): VNode {
  const here = useCell(place);
  const themeName = useCell(theme);
  const online = useCell(connected);
  const status = useQuery(() => api.status(), { on: ["health", "audit"], restMs: 1000 });
  const current = SCREENS.find(({ path }) => path === here.screen) ?? SCREENS[0];
  const main = useRef<HTMLElement>(null);

  useEffect(goLive, []);
  useEffect(() => {
    document.title = `${current.label} · Coffer`;
  }, [current]);

  return (
    <div class="shell">
      <button type="button" class="skip" onClick={() => main.current?.focus()}>
        Skip to content
      </button>
      <a class="brand" href={linkTo("")}>
        <img src={logo} alt="" width={28} height={28} />
        Coffer
      </a>
      <nav aria-label="Screens">
        {SCREENS.map(({ path, label, Icon }) => (
          <a key={path} href={linkTo(path)} aria-current={path === current.path ? "page" : undefined}>
            <Icon />
            {label}
          </a>
        ))}
      </nav>
      <div class="account">
        <button type="button" onClick={nextTheme}>
          <SunMoon />
          <span>Theme: {themeName}</span>
        </button>
        <button type="button" onClick={signOut}>
          <LogOut />
          <span>Sign out</span>
        </button>
      </div>
      <main ref={main} tabIndex={-1}>
        {!online && (
          <p class="offline" role="status">
            Coffer is not answering. Trying again…
          </p>
        )}
        <current.Screen key={here.id} status={status} place={here} />
      </main>
    </div>
  );
}
