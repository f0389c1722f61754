#!/usr/bin/env bash
# Writes a tarball of every published package to DIRECTORY, or else to tarballs/ in the checkout.
# `npm run tarballs` builds first, and puts pnpm on the PATH.
set -euo pipefail

out=${1:-tarballs}
mkdir -p "$out"
out=$(cd "$out" && pwd)
for folder in packages/* apps/gateway; do
  pnpm --dir "$folder" pack --out "$out/$(basename "$folder").tgz" >/dev/null
done
echo "Packed into $out"
