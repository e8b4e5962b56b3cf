#!/usr/bin/env bash
# Sets up .venv with the locked dependencies, and makes sure of fonts and Chromium. Quick when all is there.
set -euo pipefail
cd "$(dirname "$0")/.."
. infra/packages.sh

uv=$(command -v uv || echo .tools/uv/bin/uv)
if [ ! -x "$uv" ]; then
  echo "Installing uv"
  if python3 -m pip --version >/dev/null 2>&1; then
    python3 -m pip install -qq --disable-pip-version-check --target .tools/uv uv
  else
    python3 -c 'import ensurepip' 2>/dev/null || install_packages python3-venv python3-pip
    python3 -m venv .tools/uv && .tools/uv/bin/pip install -q uv
  fi
fi
[ -d .venv ] || echo "Installing the Python dependencies into .venv (about 1.5 GB)"
"$uv" sync --quiet --frozen --inexact --extra "${EXTRA:-airflow}"

# A page's layout depends on its fonts. Liberation has the metrics of Arial and Times, and Noto covers other scripts.
has_font() { [ -n "$(fc-list "$1" family 2>/dev/null)" ]; }
if [ "$(uname)" = Linux ] && ! { has_font "Liberation Sans" && has_font :lang=hi && has_font :lang=ja; }; then
  install_packages "fontconfig fonts-liberation fonts-dejavu-core fonts-noto-core fonts-noto-cjk" \
    "fontconfig liberation-fonts dejavu-sans-fonts google-noto-sans-devanagari-fonts google-noto-sans-cjk-fonts" ||
    echo "warning: could not install fonts; '.venv/bin/pagesight doctor' says which are missing" >&2
fi

has_chromium() { .venv/bin/python -c 'from pagesight.spiders.browser import find_chromium; exit(not find_chromium())'; }
if ! has_chromium; then
  install_packages "chromium-headless-shell chromium-sandbox" chromium || true
  has_chromium || .venv/bin/playwright install chromium-headless-shell
fi
