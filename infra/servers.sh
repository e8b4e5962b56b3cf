#!/usr/bin/env bash
# Installs those of the named servers that are missing: postgresql, redis, seaweedfs. Starts none.
set -euo pipefail
cd "$(dirname "$0")/.."
. infra/packages.sh

for server in "$@"; do
  case $server in
    postgresql)
      command -v initdb >/dev/null || compgen -G '/usr/lib/postgresql/*/bin/initdb' >/dev/null ||
        install_packages postgresql postgresql-server ;;
    redis)
      command -v redis-server >/dev/null || install_packages redis-server redis ;;
    seaweedfs)
      command -v weed >/dev/null || [ -x .tools/seaweedfs/bin/weed ] || {
        conda=$(command -v micromamba || command -v mamba || command -v conda) &&
          "$conda" create -y -q -p "$PWD/.tools/seaweedfs" --override-channels -c conda-forge seaweedfs
      } ;;
  esac || {
    echo "error: could not install $server. Put it on PATH; conda-forge has it." >&2
    exit 1
  }
done
