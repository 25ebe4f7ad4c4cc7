#!/usr/bin/env bash
# Installs what a benchmark needs, and runs its script, which is the first argument.
set -euo pipefail
cd "$(dirname "$0")"

RELEASE_COMMIT=eae702121fb3de6835335d356b8f73297444a60e
cache=${XDG_CACHE_HOME:-$HOME/.cache}/tictactoe-ci

fail() { echo "$1" >&2 && exit 1; }
export BENCH_RELEASE=${BENCH_RELEASE:-$cache/release-$RELEASE_COMMIT}
if [[ ! -f $BENCH_RELEASE/entry/dist/command.cjs ]]; then
  [[ $BENCH_RELEASE == "$cache"/* ]] || fail "BENCH_RELEASE must be the full path of a checkout that has been built."
  mkdir -p "$BENCH_RELEASE"
  git -C .. archive $RELEASE_COMMIT | tar -x -C "$BENCH_RELEASE"
  (cd "$BENCH_RELEASE" && npm ci --include=dev --ignore-scripts --silent && npm run -s build)
fi

if [[ $1 == cost/* ]]; then
  command -v taskset >/dev/null && command -v cc >/dev/null || fail "The benchmark needs Linux, taskset and cc."
  if (($(node -p 'parseInt(process.versions.node)') < 22)); then
    if [[ ! -x $cache/node24/bin/node ]]; then
      command -v micromamba >/dev/null || fail "Colyseus needs Node 22 or later. Use one, or install micromamba to have one fetched."
      micromamba create -q -y -p "$cache/node24" -c conda-forge nodejs=24
    fi
    PATH=$cache/node24/bin:$PATH
  fi
fi
[[ node_modules/.package-lock.json -nt package-lock.json ]] || npm ci --ignore-scripts --silent
exec node "$@"
