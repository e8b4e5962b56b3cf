# Sourced by the set-up scripts: installs system packages where this user may.

# install_packages "DEBIAN NAMES" "FEDORA NAMES". Fails if there is no way to install.
install_packages() {
  local as_root=()
  if [ "$(id -u)" != 0 ]; then
    command -v sudo >/dev/null && { sudo -n true 2>/dev/null || [ -t 0 ]; } || return 1
    as_root=(sudo)
  fi
  if command -v apt-get >/dev/null; then
    echo "Installing $1"
    "${as_root[@]}" apt-get update -qq || return 1
    # shellcheck disable=SC2086
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $1 >/dev/null
  elif command -v dnf >/dev/null; then
    echo "Installing $2"
    # shellcheck disable=SC2086
    "${as_root[@]}" dnf install -y -q $2
  else
    return 1
  fi
}
