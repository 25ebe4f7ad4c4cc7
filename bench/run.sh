#!/usr/bin/env bash
# Installs what the benchmark needs, and runs it. The peers need Node 22 or later.
set -euo pipefail
cd "$(dirname "$0")"

fail() { echo "$1" >&2 && exit 1; }
command -v taskset >/dev/null || fail "The benchmark needs Linux, and taskset."
if (($(node -p 'parseInt(process.versions.node)') < 22)); then
  node24=${XDG_CACHE_HOME:-$HOME/.cache}/tictactoe-ci/node24
  if [[ ! -x $node24/bin/node ]]; then
    command -v micromamba >/dev/null || fail "The peers need Node 22 or later. Use one, or install micromamba to have one fetched."
    micromamba create -q -y -p "$node24" -c conda-forge nodejs=24
  fi
  PATH=$node24/bin:$PATH
fi
npm ci --ignore-scripts --silent
exec node cost/run.js "$@"
