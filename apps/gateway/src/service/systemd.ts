import { homedir } from "node:os";
import { join } from "node:path";
import type { ServiceManager, ServiceSpec, Step } from "./manager.ts";

const UNIT = "coffer.service";

export function systemd({ command, environment }: ServiceSpec): ServiceManager {
  const systemctl = (...args: string[]): Step => ({ command: ["systemctl", "--user", ...args] });
  return {
    path: join(process.env.XDG_CONFIG_HOME || join(homedir(), ".config"), "systemd", "user", UNIT),
    definition: [
      "[Unit]",
      "Description=Coffer gateway",
      "",
      "[Service]",
      // The colon turns off the expansion of `$NAME`.
      `ExecStart=${command.map((word, index) => quote(index === 0 ? `:${word}` : word)).join(" ")}`,
      ...Object.entries(environment).map(([name, value]) => `Environment=${quote(`${name}=${value}`)}`),
      "Restart=on-failure",
      "RestartSec=5",
      "# Only the gateway gets SIGTERM, so that it can end its agents' turns in order.",
      "KillMode=mixed",
      "TimeoutStopSec=15",
      "",
      "[Install]",
      "WantedBy=default.target",
      "",
    ].join("\n"),
    install: [systemctl("daemon-reload"), systemctl("enable", UNIT), systemctl("restart", UNIT)],
    uninstall: [systemctl("disable", "--now", UNIT)],
    notes: [
      "Follow its log: journalctl --user -u coffer -f",
      "Keep it running while you are logged out: loginctl enable-linger",
    ],
  };
}

function quote(word: string): string {
  return JSON.stringify(word).replaceAll("%", "%%");
}
