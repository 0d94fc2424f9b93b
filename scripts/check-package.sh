#!/usr/bin/env bash
# Installs the package in an empty folder, from `npm pack` or with "git" from this repository, and uses it there.
set -euo pipefail
root=$PWD
folder=$(mktemp -d)
trap 'kill "${demo:-}" 2>/dev/null || true; rm -rf "$folder"' EXIT
if [ "${1:-}" = git ]; then source="git+file://$root"; else source="$folder/$(npm pack --silent --pack-destination "$folder")"; fi

cd "$folder"
npm init --yes > /dev/null
ONNXRUNTIME_NODE_INSTALL=skip npm install --silent "$source"
examples=node_modules/chartline/examples
npx chartline ingest $examples/patients.jsonl
npx chartline cohort $examples/suspected-hit.json --format csv | grep demo-hit,INCLUDED
node $examples/library.mjs | grep BEFORE
test -f node_modules/chartline/cypher/store/write-notes.cypher

node_modules/.bin/chartline demo --port 0 > demo.txt &
demo=$!
until grep -q "is ready" demo.txt; do kill -0 $demo && sleep 0.2; done
curl --fail --silent "$(grep -o 'http://[^#]*' demo.txt)main.js" > /dev/null
echo "The package works."
