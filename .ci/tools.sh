# shellcheck shell=bash
# Sourced by the suites, to install pinned tools once.
tools=$PWD/target/ci

# venv VARIABLE REQUIREMENT...: exports the path of a virtual environment that has the requirements.
venv() {
  local variable=$1 dir
  shift
  dir=$tools/python-$(cksum <<<"$*" | cut -d' ' -f1)
  if [ ! -e "$dir/installed" ]; then
    python3 -m venv "$dir"
    "$dir/bin/pip" install --quiet --disable-pip-version-check "$@"
    touch "$dir/installed"
  fi
  export "$variable=$dir"
}

# unpacked VARIABLE PACKAGE LIBRARY...: exports the path of a Debian package's server, unless it is set.
# It is unpacked and not installed, because installing it would start it.
unpacked() {
  local variable=$1 package=$2 download
  shift 2
  [ -z "${!variable:-}" ] || return 0
  export "$variable=$tools/$package/usr/sbin/$package"
  if [ ! -x "${!variable}" ] || [[ $(ldd "${!variable}") == *'not found'* ]]; then
    .ci/apt-install --no-upgrade "$@"
    download=$(mktemp -d)
    (cd "$download" && apt-get download -qq "$package")
    mkdir -p "$tools"
    dpkg-deb --extract "$download"/*.deb "$tools/$package"
    rm -r "$download"
  fi
}

# Installs .ci/package.json in .ci/node_modules.
npm_packages() {
  [ .ci/node_modules/.package-lock.json -nt .ci/package-lock.json ] ||
    npm ci --silent --ignore-scripts --prefix .ci
}
