#!/usr/bin/env bash
# Tests Coffer as its users get it: from tarballs, in projects outside the checkout, on the machine's own
# Node. Only vitest runs on the checkout's newer one. `npm run test:packed` builds first. It needs Prosody.
# Given a git URL, it installs the gateway from there.
set -euo pipefail

export COFFER_CHECKOUT=$PWD
tools=$PWD/node_modules/.bin
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

scripts/pack.sh "$work/tarballs"
for tarball in "$work"/tarballs/*; do
  "$tools/publint" --strict --level warning "$tarball"
  tar -xzOf "$tarball" package/LICENSE | cmp - LICENSE
  tar -tzf "$tarball" package/README.md >/dev/null
done

cp -r scripts/packed "$work/consumer"
cp -r examples/embedding "$work/consumer"
cp -r examples/adapter-xmpp examples/agent-http "$work"
"$tools/node" scripts/extract-blocks.ts "$work/consumer/blocks"

# From here on, as in a user's shell.
PATH=$(tr : '\n' <<<"$PATH" | grep -v node_modules | paste -sd: -)
unset npm_config_user_agent npm_execpath
COFFER_TEST_NODE=$(node -p process.execPath)
export COFFER_TEST_NODE npm_config_prefix=$work/global
export npm_config_audit=false npm_config_fund=false npm_config_loglevel=error npm_config_prefer_offline=true
echo "Testing on Node $(node --version)"
cd "$work"
mv tarballs/gateway.tgz .

pack_plugin() (
  cd "$1"
  npm install ../tarballs/{agent-registry,channel-core,testkit}.tgz
  npm run --silent build
  npm pack --pack-destination ..
)

check_types() (
  cd consumer
  npm install ../tarballs/*.tgz
  npx tsc
)

check_types &
pack_plugin adapter-xmpp
pack_plugin agent-http
npm install --global --install-links "${1:-./gateway.tgz}"
npm install --global ./coffer-*.tgz
wait $!

for project in consumer adapter-xmpp agent-http; do
  cd "$work/$project"
  cp "$COFFER_CHECKOUT/scripts/no-skips-reporter.ts" .
  "$tools/node" node_modules/vitest/vitest.mjs run --reporter={default,./no-skips-reporter.ts}
done
