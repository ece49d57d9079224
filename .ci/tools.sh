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

# Installs .ci/package.json in .ci/node_modules.
npm_packages() {
  [ .ci/node_modules/.package-lock.json -nt .ci/package-lock.json ] ||
    npm ci --silent --ignore-scripts --prefix .ci
}
