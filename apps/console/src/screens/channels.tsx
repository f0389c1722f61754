import { type Channel, WEB_CHAT_CHANNEL } from "@coffer/admin-api/client";
import { QrCode, RadioTower } from "lucide-preact";
import type { VNode } from "preact";
import { linkTo } from "../data/router.ts";
import { api } from "../data/session.ts";
import { useChannels } from "../data/shared-queries.ts";
import { useAction } from "../data/use-action.ts";
import { nameOf } from "../format.ts";
import { Badge, Card, Empty, Facts, Loaded, Page, Problem } from "../parts/basics.tsx";
import { hasOwner, isPairable, PairButton } from "../parts/pairing.tsx";

const NAMES_SHOWN = 5;

export function Channels(): VNode {
  return (
    <Page title="Channels" lead="Each bot, its health and its backlog.">
      <Loaded query={useChannels()}>
        {(channels) => (
          <>
            {channels.every(({ name }) => name === WEB_CHAT_CHANNEL) && (
              <div class="card">
                <Empty icon={RadioTower} title="No chat app is connected">
                  Run <code>coffer init</code> to add a bot, or list one under <code>channels:</code> in{" "}
                  <code>config.yaml</code>, and run <code>coffer reload</code>.
                </Empty>
              </div>
            )}
            {channels.map((channel) => (
              <ChannelCard key={channel.name} channel={channel} />
            ))}
          </>
        )}
      </Loaded>
    </Page>
  );
}

function ChannelCard({ channel }: { readonly channel: Channel }): VNode {
  const { name, peers } = channel;
  const action = useAction(channel.state);
  const set = (verb: "enable" | "disable"): void => action.run(() => api[verb](name));
  const isChat = name === WEB_CHAT_CHANNEL;
  const failed = channel.state === "failed";
  const people = [...new Set(peers.map(nameOf))];

  return (
    <Card
      title={
        <>
          {name} <Badge state={channel.state} />
        </>
      }
      actions={
        <>
          {failed && (
            <button type="button" onClick={() => set("enable")}>
              Try again
            </button>
          )}
          <button
            type="button"
            onClick={({ detail }) => detail < 2 && set(channel.enabled ? "disable" : "enable")}
          >
            {channel.enabled ? "Disable" : "Enable"}
          </button>
          {!isChat && isPairable(channel) && (
            <PairButton
              channel={name}
              action={action}
              primary={!hasOwner(channel)}
              issue={() => api.pair(name)}
            >
              <QrCode />
              Pair
            </PairButton>
          )}
        </>
      }
    >
      <Problem message={action.error} />
      <Problem
        message={
          failed ? `${channel.problem} After changing its settings, run coffer reload.` : channel.problem
        }
      />
      <Facts
        facts={{
          "Default agent": channel.default_agent ?? "first available",
          Running: channel.running,
          Queued: channel.queued,
          "Waiting to send": channel.unsent,
          Undelivered: channel.undelivered,
        }}
      />
      {isChat && (
        <p class="footnote">
          This is <a href={linkTo("chat")}>the console's own chat</a>. Signing in is its pairing.
        </p>
      )}
      {!isChat && people.length === 0 && <p class="footnote">Nobody is paired, so the bot answers no one.</p>}
      {!isChat && people.length > 0 && (
        <p class="footnote">
          Paired with {people.slice(0, NAMES_SHOWN).join(", ")}
          {people.length > NAMES_SHOWN && ` and ${people.length - NAMES_SHOWN} more`}.{" "}
          <a href={linkTo("people")}>Manage people</a>
        </p>
      )}
    </Card>
  );
}
