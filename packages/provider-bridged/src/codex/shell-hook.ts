import { shellWord } from "../process/shell-word.ts";

/** The variables through which Codex points tools at its own proxy. */
const PROXY_VARIABLES = [
  ...["HTTP", "HTTPS", "ALL", "FTP", "WS", "WSS"].flatMap((name) => [
    `${name}_PROXY`,
    `${name.toLowerCase()}_proxy`,
  ]),
  ...["PROXY", "HTTP_PROXY", "HTTPS_PROXY"].flatMap((name) => [
    `NPM_CONFIG_${name}`,
    `npm_config_${name.toLowerCase()}`,
  ]),
  ...["YARN", "BUNDLE", "DOCKER"].flatMap((tool) => [`${tool}_HTTP_PROXY`, `${tool}_HTTPS_PROXY`]),
  "PIP_PROXY",
];
const BYPASS_VARIABLES =
  "NO_PROXY no_proxy NPM_CONFIG_NOPROXY npm_config_noproxy YARN_NO_PROXY BUNDLE_NO_PROXY";

interface HookPaths {
  /** Holds a file for each call that nobody approved. The sandbox hides it, so seeing it means being outside. */
  readonly unasked: string;
  readonly temp: string;
  /** The pipe on which Coffer hears from the sandbox. */
  readonly requests: string;
  /** The command that starts the relay. */
  readonly relay: readonly string[];
}

/**
 * What bash and zsh run before each of Codex's commands. In the sandbox it reports the command and starts the
 * network relay. Under another shell Codex's own proxy stays, and lets through only the configured hosts.
 */
export function shellHook({ unasked, temp, requests, relay }: HookPaths): string {
  return `unset BASH_ENV ZDOTDIR
export TMPDIR=${shellWord(temp)}
if [ -e ${shellWord(unasked)}/"$CODEX_TOOL_CALL_ID" ]; then
  : >${shellWord(unasked)}/"$CODEX_TOOL_CALL_ID.refused"
  echo "This command has not run, since it would leave the sandbox. Run it again, and the user will be asked." >&2
  exit 126
elif [ ! -e ${shellWord(unasked)} ]; then
  printf 'ran %s %.200s\\n' "$CODEX_TOOL_CALL_ID" "$BASH_EXECUTION_STRING$ZSH_EXECUTION_STRING" 1<>${shellWord(requests)}
  coffer_proxy=$(NODE_OPTIONS= NODE_USE_ENV_PROXY= ${relay.map(shellWord).join(" ")} $$ </dev/null 2>/dev/null &)
  if [ -n "$coffer_proxy" ]; then
    export ${PROXY_VARIABLES.map((name) => `${name}="$coffer_proxy"`).join(" ")}
    unset ${BYPASS_VARIABLES}
  fi
  unset coffer_proxy
elif [ -n "$ZSH_VERSION" ] && [ -r ~/.zshenv ]; then
  . ~/.zshenv
fi
`;
}
