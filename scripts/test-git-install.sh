#!/usr/bin/env bash
# Installs the checkout's last commit from its git URL, under a throw-away prefix, and has that `coffer`
# run the main job. It builds everything afresh, which is too slow for CI.
set -euo pipefail
cd "$(dirname "$0")/.."
npx -y pnpm@12.31.0 run build
npx -y pnpm@12.31.0 exec scripts/test-packed.sh "git+file://$PWD"
