import { type GatewayEvent, INTENT } from "./gateway.ts";
import { CHANNEL_TYPE, type Channel, GUILD_ID, type Message, type World } from "./world.ts";

/** The bot's own messages come back to it in the same way. */
export function messageCreated(world: World, message: Message): GatewayEvent {
  const isPrivate = message.channel.type === CHANNEL_TYPE.dm;
  return {
    id: message.id,
    type: "MESSAGE_CREATE",
    intent: isPrivate ? INTENT.directMessages : INTENT.guildMessages,
    data: (hasIntent) => ({
      ...world.messageShape(message, hasIntent),
      ...(!isPrivate && { guild_id: GUILD_ID }),
    }),
  };
}

export function channelChanged(world: World, type: string, channel: Channel): GatewayEvent {
  return { type, intent: INTENT.guilds, data: () => world.channelShape(channel) };
}
