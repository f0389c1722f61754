/** Variables by name, in the shape of `process.env`. */
export type Environment = Readonly<Record<string, string | undefined>>;

const NEEDED_FOR_WORK = [
  /^(HOME|PATH|USER|LOGNAME|SHELL|TERM|TMPDIR|TZ|LANG|LANGUAGE|LC_\w+)$/,
  // Logins are kept in these places, or in a keyring on this bus.
  /^(XDG_\w+|DBUS_SESSION_BUS_ADDRESS|SSH_AUTH_SOCK|GNUPGHOME)$/,
  /^(HTTPS?|ALL|NO)_PROXY$/i,
  /^(SSL_CERT_(FILE|DIR)|NODE_EXTRA_CA_CERTS|(REQUESTS|CURL)_CA_BUNDLE|GIT_SSL_CAINFO)$/,
  /^GIT_((AUTHOR|COMMITTER)_(NAME|EMAIL)|SSH|SSH_COMMAND|CONFIG_GLOBAL)$/,
  // A toolchain on the PATH is no use without its home.
  /^((JAVA|CARGO|RUSTUP|PNPM|VOLTA)_HOME|GOPATH|GOROOT|NVM_DIR|PYENV_ROOT|ASDF_(DATA_)?DIR)$/,
];

/** The part of `environment` that real work needs, and the variables that match `own`. */
export function allowListed(environment: Environment, own: readonly RegExp[]): Record<string, string> {
  const patterns = [...NEEDED_FOR_WORK, ...own];
  const allowed: Record<string, string> = {};
  for (const [name, value] of Object.entries(environment)) {
    if (value !== undefined && patterns.some((pattern) => pattern.test(name))) allowed[name] = value;
  }
  return allowed;
}
