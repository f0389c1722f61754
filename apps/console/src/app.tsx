import {
  Bot,
  CalendarClock,
  History as HistoryIcon,
  LayoutDashboard,
  LogOut,
  MessageCircle,
  RadioTower,
  ShieldCheck,
  SunMoon,
  Users,
} from "lucide-preact";
import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { clearDraft } from "./data/draft.ts";
import { connected, goLive } from "./data/live.ts";
import { discardAll } from "./data/outgoing.ts";
import { linkTo, place } from "./data/router.ts";
import { session, signOut } from "./data/session.ts";
import { nextTheme, theme } from "./data/theme.ts";
import logo from "./logo.svg";
import { Agents } from "./screens/agents.tsx";
import { Audit } from "./screens/audit.tsx";
import { Channels } from "./screens/channels.tsx";
import { Chat } from "./screens/chat.tsx";
import { History } from "./screens/history.tsx";
import { Overview } from "./screens/overview.tsx";
import { People } from "./screens/people.tsx";
import { Schedules } from "./screens/schedules.tsx";
import { SignIn } from "./screens/sign-in.tsx";

const SCREENS = [
  { path: "", label: "Overview", Icon: LayoutDashboard, Screen: Overview },
  { path: "chat", label: "Chat", Icon: MessageCircle, Screen: Chat },
  { path: "channels", label: "Channels", Icon: RadioTower, Screen: Channels },
  { path: "people", label: "People", Icon: Users, Screen: People },
  { path: "agents", label: "Agents", Icon: Bot, Screen: Agents },
  { path: "schedules", label: "Schedules", Icon: CalendarClock, Screen: Schedules },
  { path: "history", label: "History", Icon: HistoryIcon, Screen: History },
  { path: "audit", label: "Audit", Icon: ShieldCheck, Screen: Audit },
] as const;

export function App(): VNode | null {
  const current = session.value;
  if (current.state === "out") return <SignIn reason={current.reason} />;
  return current.state === "in" ? <Shell /> : null;
}

/** Nothing that was written stays for whoever uses this browser next. */
function leave(): Promise<void> {
  clearDraft();
  discardAll();
  return signOut();
}

function Shell(): VNode {
  const here = place.value;
  const current = SCREENS.find(({ path }) => path === here.screen) ?? SCREENS[0];
  const main = useRef<HTMLElement>(null);

  useEffect(goLive, []);
  useEffect(() => {
    document.title = `${current.label} · Coffer`;
  }, [current]);
  useLayoutEffect(() => main.current?.scrollTo(0, 0), [current, here.id]);

  return (
    <div class="shell">
      <header>
        <button type="button" class="skip" onClick={() => main.current?.focus()}>
          Skip to content
        </button>
        <a class="brand" href={linkTo("")}>
          <img src={logo} alt="" width={28} height={28} />
          Coffer
        </a>
      </header>
      <nav aria-label="Screens">
        {SCREENS.map(({ path, label, Icon }) => (
          <a key={path} href={linkTo(path)} aria-current={path === current.path ? "page" : undefined}>
            <Icon />
            {label}
          </a>
        ))}
      </nav>
      <aside class="account" aria-label="This browser">
        <button type="button" onClick={nextTheme}>
          <SunMoon />
          <span>Theme: {theme.value}</span>
        </button>
        <button type="button" onClick={leave}>
          <LogOut />
          <span>Sign out</span>
        </button>
      </aside>
      <main ref={main} tabIndex={-1}>
        {!connected.value && (
          <p class="offline" role="status">
            Coffer is not answering. Trying again…
          </p>
        )}
        <current.Screen key={here.id} />
      </main>
    </div>
  );
}
