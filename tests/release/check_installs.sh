#!/usr/bin/env bash
# Installs the package as a user would, each time into a clean environment outside the checkout,
# and uses it there. Each way compiles the extension, so this is no part of `pytest`.
#
#   tests/release/check_installs.sh [wheel] [sdist] [git] [oldest]      (all by default)
#
# MATURIN and PYTHON name those programs. `git` installs what is committed. `oldest` adds every
# extra to the way before it, with the lowest versions that pyproject.toml allows, and runs the
# tests of each main command there.
set -euo pipefail

root=$(cd "$(dirname "$0")/../.." && pwd)
maturin=${MATURIN:-$root/.venv/bin/maturin}
python=${PYTHON:-python3}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
# The ways share their compiled dependencies.
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$root/target/installs}
unset PYTHONPATH

# Prints what to give pip.
package() {
    case $1 in
    wheel) (cd "$root" && "$maturin" build --release --out "$scratch/wheel" >&2) && echo "$scratch"/wheel/*.whl ;;
    sdist) (cd "$root" && "$maturin" sdist --out "$scratch/sdist" >&2) && echo "$scratch"/sdist/*.tar.gz ;;
    git) echo "git+file://$root" ;;
    *) echo "there is no way '$1': choose wheel, sdist, git or oldest" >&2 && return 2 ;;
    esac
}

use_oldest() {
    # Those of the build system and the dev group are no promise to users.
    sed -n '/^dependencies = /,/^\[project.scripts/p' "$root/pyproject.toml" |
        grep -oE '"[^"]+>=[^"]+"' | tr -d '"' | sed 's/>=/==/' >"$scratch/oldest.txt"
    "$1/bin/pip" install --quiet --disable-pip-version-check --requirement "$scratch/oldest.txt" \
        httpx hypothesis playwright psutil pytest pytest-timeout pytest-xdist uvicorn
    (cd "$root" && "$1/bin/pytest" -q -n auto -p no:cacheprovider tests/cli/test_verify.py \
        tests/render/test_{commands,viewer_app,player_app}.py tests/envs/test_starts.py \
        tests/leaderboard/{test_manual,moderation/test_admin}.py tests/audit/test_cluster.py)
}

[ $# -gt 0 ] || set -- wheel sdist git oldest
for way in "$@"; do
    if [ "$way" = oldest ]; then
        use_oldest "${last:?oldest has to follow another way}"
        continue
    fi
    last=$scratch/venv-$way
    # An sdist's files have old dates, so Cargo would take an earlier build of our crates for theirs.
    (cd "$root" && cargo clean --quiet --release --package=plurisnake-{core,solver,archive,bindings})
    requirement=$(package "$way")
    "$python" -m venv "$scratch/venv-$way"
    "$scratch/venv-$way/bin/pip" install --quiet --disable-pip-version-check "$requirement"
    mkdir "$scratch/use-$way"
    (cd "$scratch/use-$way" && "$scratch/venv-$way/bin/python" -I "$root/tests/release/use_plain_install.py")
    echo "installed and used: $way"
done
