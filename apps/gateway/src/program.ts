import { Argument, Command, InvalidArgumentError, Option } from "commander";
import manifest from "../package.json" with { type: "json" };

// Each command's code is imported when it runs, so that `--help` loads none of it.

const channels = () => import("./commands/channels.ts");
const automation = () => import("./commands/automation.ts");
const audit = () => import("./commands/audit.ts");
const backups = () => import("./commands/backup.ts");

export const program: Command = new Command("coffer")
  .description("A switchboard between chat apps and AI agents.")
  .version(manifest.version)
  .configureOutput({ outputError: (text, write) => write(text.replace(/^error:/, "coffer:")) })
  .addHelpText("after", "\nCoffer keeps its config and data in COFFER_HOME, or else in ~/.coffer.");

function reporting(signature: string, description: string): Command {
  return program.command(signature).description(description).option("--json", "print JSON");
}

function wholeNumber(text: string): number {
  if (!/^\s*\d{1,15}\s*$/.test(text))
    throw new InvalidArgumentError("Give a whole number, or 0 for everything.");
  return Number(text);
}

program.commandsGroup("Setting up:");

program
  .command("init")
  .description("add a channel, step by step, and pair it")
  .option("--platform <platform>", "the chat app, by its type in the config, such as telegram")
  .option("--name <name>", "the channel's name (default: the platform's)")
  .option("--no-pair", "write the config and stop")
  .action(async (options) => (await import("./commands/init.ts")).init(options));

program
  .command("start")
  .description("run the gateway")
  .action(async () => (await import("./commands/start.ts")).start());

reporting("doctor", "check every part, and say how to mend it").action(async (options) =>
  (await import("./commands/doctor.ts")).doctor(options),
);

reporting("reload", "apply a changed config, without cutting a running turn").action(async (options) =>
  (await import("./commands/changes.ts")).reload(options),
);

reporting("drain", "before a restart: start no more turns, and wait for the running ones")
  .option("--timeout <duration>", "how long to wait", "10m")
  .action(async (options) => (await import("./commands/changes.ts")).drain(options));

program
  .command("service")
  .description("run the gateway as a systemd or launchd user service")
  .addArgument(new Argument("[action]").choices(["install", "uninstall", "print"]).default("install"))
  .action(async (action) => (await import("./commands/service.ts")).service(action));

program
  .command("schema")
  .description("print a JSON Schema of config.yaml, for editors")
  .action(async () => (await import("./commands/schema.ts")).schema());

program.commandsGroup("Channels:");

reporting("pair <channel>", "issue a code that makes its sender the channel's owner")
  .option("--add", "admit one more owner, and keep the present one")
  .action(async (channel, options) => (await channels()).pair(channel, options));

reporting(
  "invite <channel>",
  "issue a code that makes its sender a member, with a workspace of their own",
).action(async (channel, options) => (await channels()).invite(channel, options));

reporting("codes <channel>", "list the pairing codes that are still open")
  .option("--cancel <id>", 'cancel the code with that id, or "all"')
  .action(async (channel, options) => (await channels()).codes(channel, options));

reporting("unpair <channel>", "revoke owners and members at once: all of them, unless narrowed")
  .option("--chat <id>", "only in this chat")
  .option("--sender <id>", "only this sender")
  .action(async (channel, options) => (await channels()).unpair(channel, options));

reporting("enable <channel>", "turn a channel on").action(async (channel, options) =>
  (await channels()).setEnabled(channel, true, options),
);

reporting("disable <channel>", "turn a channel off until it is enabled").action(async (channel, options) =>
  (await channels()).setEnabled(channel, false, options),
);

reporting("notify <channel> <text>", `send the owner a message; "-" reads it from standard input`)
  .option("--to <chat>", "a paired chat (default: the owner's private chat)")
  .addOption(new Option("--all", "everyone who is paired, once each").conflicts("to"))
  // A text may begin with a dash. A misspelt option is still refused, as one argument too many.
  .allowUnknownOption()
  .action(async (channel, text, options) => (await channels()).notify(channel, text, options));

program.commandsGroup("Automation:");

function prompting(signature: string, description: string): Command {
  return reporting(signature, `${description}; "-" reads the prompt from standard input`)
    .option("--to <chat>", "a paired chat (default: the owner's private chat)")
    .option("--agent <key>", "an agent's key (default: that chat's own)")
    .allowUnknownOption();
}

function idempotencyKey(text: string): string {
  if (!/^[ -~]{1,500}$/.test(text) || !text.trim())
    throw new InvalidArgumentError("Give up to 500 ASCII letters, digits and signs.");
  return text;
}

prompting("prompt <channel> <text>", "start a turn whose reply goes to the chat")
  .option("--wait", "also print the reply, and fail if the turn does")
  .option(
    "--key <key>",
    "an idempotency key: a prompt whose key has been used does not run again",
    idempotencyKey,
  )
  .action(async (channel, text, options) => (await automation()).prompt(channel, text, options));

prompting("schedule <channel> <when> <prompt>", 'run a prompt later, as in "every weekday 9:00"').action(
  async (channel, when, text, options) => (await automation()).schedule(channel, when, text, options),
);

reporting("schedules [channel]", "list schedules, with their next run and last result")
  .addOption(new Option("--run <id>", "run that one now").conflicts(["pause", "resume"]))
  .addOption(new Option("--pause <id>", "pause that one").conflicts("resume"))
  .option("--resume <id>", "resume that one")
  .action(async (channel, options) => (await automation()).schedules(channel, options));

reporting("unschedule <channel> <id>", "remove a schedule").action(async (channel, id, options) =>
  (await automation()).changeSchedule(channel, id, "remove", options),
);

program.commandsGroup("Terminal:");

program
  .command("open [conversation]")
  .description("continue a chat's conversation (default: the last used) in the agent's own program")
  .action(async (id) => (await import("./commands/hand-over.ts")).open(id));

reporting(
  "adopt <channel> [session]",
  "continue a terminal session (default: this directory's newest) in the chat",
)
  .option("--agent <key>", "the agent whose session it is")
  .option("--to <chat>", "a paired chat (default: the owner's private chat)")
  .action(async (channel, session, options) =>
    (await import("./commands/hand-over.ts")).adopt(channel, session, options),
  );

program.commandsGroup("Reports:");

reporting("status", "show channels, people, agents and queues").action(async (options) =>
  (await import("./commands/status.ts")).status(options),
);

reporting("console", "print a link that signs in to the web console").action(async (options) =>
  (await import("./commands/console.ts")).printConsoleLink(options),
);

reporting("audit", "show who drove which agent through which channel")
  .option("--type <type>", "an event type, such as CHANNEL_TURN_STARTED")
  .option("--channel <name>", "a channel's name")
  .option("--agent <key>", "an agent's key")
  .option("--sender <id>", "a sender's id")
  .option("--since <when>", "such as 2h, yesterday or 2027-01-05")
  .option("--until <when>", "written like --since")
  .option("--limit <n>", "the newest n; 0 is everything (default: 100, or all as JSON or CSV)", wholeNumber)
  .option("--after <id>", "the records after that one, in the order of their ids; 0 is all", wholeNumber)
  .addOption(new Option("--follow", "print JSON Lines as records come").conflicts(["csv", "limit", "until"]))
  .addOption(new Option("--csv", "print CSV").conflicts("json"))
  .action(async (options) => (await audit()).listAudit(options))
  .command("verify")
  .description("check that no record was changed, removed or inserted, and no turn's steps changed")
  .option("--json", "print JSON")
  .option("--heads <file>", "the JSON of an earlier check, which also reveals a cut tail")
  .action(async (_, command) => (await audit()).verifyAudit(command.optsWithGlobals()));

reporting("history [conversation]", "list conversations, print the transcript of one, or search them")
  .option("--search <text>", "the turns whose prompt or reply has this text")
  .option("--channel <name>", "list only this channel's")
  .option("--sender <id>", "only this person's")
  .option("--since <when>", "such as 2h, yesterday or 2027-01-05")
  .option("--until <when>", "written like --since")
  .option(
    "--limit <n>",
    "the newest n; 0 is everything (default: 100, or all of a transcript or JSON)",
    wholeNumber,
  )
  .action(async (id, options) => (await import("./commands/history.ts")).history(id, options));

reporting("usage", "total turns, tokens and cost by agent, model and person")
  .option("--sender <id>", "only this person's")
  .option("--channel <name>", "only this channel's")
  .option("--since <when>", "such as 30d or 2027-01-05")
  .option("--by-day", "one row for each UTC day")
  .option("--by-person", "one row for each person")
  .action(async (options) => (await import("./commands/usage.ts")).usage(options));

program.commandsGroup("Data:");

reporting("backup <file>", `save the database; "-" writes to standard output`).action(async (file, options) =>
  (await backups()).backup(file, options),
);

reporting("restore <file>", `load a backup into an empty database; "-" reads standard input`)
  .option("--resume", "nothing has run since the backup: run and send what waits in it")
  .action(async (file, options) => (await backups()).restore(file, options));

reporting("forget <channel>", "erase a person's transcripts, files and agent memory")
  .requiredOption("--sender <id>", "the person's id")
  .option("--yes", "confirm it, since it cannot be undone")
  .action(async (channel, options) => (await import("./commands/forget.ts")).forget(channel, options));

program.commandsGroup("Help:").helpCommand(true);
