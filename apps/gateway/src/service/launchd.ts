import { homedir } from "node:os";
import { join } from "node:path";
import type { ServiceManager, ServiceSpec, Step } from "./manager.ts";

const LABEL = "coffer.gateway";

export function launchd({ command, environment, directory }: ServiceSpec): ServiceManager {
  const path = join(homedir(), "Library", "LaunchAgents", `${LABEL}.plist`);
  const log = join(directory, "gateway.log");
  const domain = `gui/${process.getuid?.()}`;
  const unload: Step = { command: ["launchctl", "bootout", domain, path], mayFail: true };
  const variables = Object.entries(environment).map(([name, value]) => `<key>${name}</key>${string(value)}`);
  return {
    path,
    definition: `<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
<plist version="1.0">
<dict>
  <key>Label</key>${string(LABEL)}
  <key>ProgramArguments</key>
  <array>
    ${command.map(string).join("\n    ")}
  </array>
  <key>EnvironmentVariables</key>
  <dict>
    ${variables.join("\n    ")}
  </dict>
  <key>RunAtLoad</key><true/>
  <key>KeepAlive</key><dict><key>SuccessfulExit</key><false/></dict>
  <key>ExitTimeOut</key><integer>15</integer>
  <key>StandardOutPath</key>${string(log)}
  <key>StandardErrorPath</key>${string(log)}
</dict>
</plist>
`,
    install: [unload, { command: ["launchctl", "bootstrap", domain, path] }],
    uninstall: [unload],
    notes: [`Its log is ${log}`],
  };
}

function string(text: string): string {
  return `<string>${text.replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`)}</string>`;
}
