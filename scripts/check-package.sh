#!/usr/bin/env bash
# Installs toolflow into empty folders, from a tarball and from a git URL, and uses it there. It needs the registry,
# which is why it is not part of `npm test`. The git URL gives the last commit, not the working tree.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

check() {
  mkdir "$work/$1"
  cd "$work/$1"
  echo '{ "private": true, "type": "module" }' > package.json
  npm install --no-audit --no-fund --loglevel=error "$2"

  node_modules/.bin/toolflow map --out example
  test -s example/review.html
  diff --recursive --exclude=review.html example "$root/output/example"

  cp "$root/test/project/api-user.mts" .
  "$root/node_modules/.bin/tsc" --strict --module nodenext --types node api-user.mts
  node api-user.mjs node_modules/toolflow/fixtures/example from-api
  diff --recursive example from-api
  echo "toolflow works when installed from a $1."
}

cd "$root"
npm pack --silent --pack-destination "$work" > /dev/null
check tarball "$work"/toolflow-*.tgz
npm_config_allow_git=all check repository "git+file://$root#$(git -C "$root" rev-parse HEAD)"
