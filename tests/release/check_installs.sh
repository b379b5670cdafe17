#!/usr/bin/env bash
# Installs the package as a user would, each time into a clean environment outside the checkout,
# and uses it there. Each way compiles the extension, so this is no part of `pytest`.
#
#   tests/release/check_installs.sh [wheel] [sdist] [git] [oldest] [newest]      (all by default)
#
# MATURIN and PYTHON name those programs. `git` installs what is committed. The last two take the
# wheel of the way before them, add every extra, and run the tests of each main command: `oldest`
# with the lowest versions that pyproject.toml allows, and `newest` with the latest, under the
# Python that NEWEST_PYTHON names.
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
    *) echo "there is no way '$1': choose wheel, sdist, git, oldest or newest" >&2 && return 2 ;;
    esac
}

# Makes an environment with this Python, and installs the rest of the arguments into it.
install() {
    "$2" -m venv "$scratch/venv-$1"
    "$scratch/venv-$1/bin/pip" install --quiet --disable-pip-version-check "${@:3}"
}

test_main_commands() {
    install "$@" "${wheel:?$1 has to follow another way}[all]" \
        httpx hypothesis playwright psutil pytest pytest-timeout pytest-xdist standardwebhooks uvicorn
    (cd "$root" && "$scratch/venv-$1/bin/pytest" -q -n auto -p no:cacheprovider \
        tests/cli/test_verify.py tests/replay/test_archives.py tests/envs/test_starts.py \
        tests/render/test_{commands,viewer_app,player_app}.py tests/audit/test_cluster.py \
        tests/leaderboard/{test_manual,moderation/test_admin,http/test_serve,rounds/test_changes}.py)
}

[ $# -gt 0 ] || set -- wheel sdist git oldest newest
for way in "$@"; do
    case $way in
    oldest)
        # Those of the build system and the dev group are no promise to users.
        sed -n '/^dependencies = /,/^\[project.scripts/p' "$root/pyproject.toml" |
            grep -oE '"[^"]+>=[^"]+"' | tr -d '"' | sed 's/>=/==/' >"$scratch/oldest.txt"
        test_main_commands oldest "$python" --requirement "$scratch/oldest.txt"
        ;;
    newest)
        test_main_commands newest "${NEWEST_PYTHON:-python3.14}"
        ;;
    *)
        # An sdist's files have old dates, so Cargo would take an earlier build of our crates for theirs.
        (cd "$root" && cargo clean --quiet --release --package=plurisnake-{core,solver,archive,bindings})
        requirement=$(package "$way")
        "$python" -m pip wheel --quiet --disable-pip-version-check --no-deps --no-cache-dir \
            --wheel-dir "$scratch/built-$way" "$requirement"
        wheel=$(echo "$scratch/built-$way"/*.whl)
        install "$way" "$python" "$wheel"
        mkdir "$scratch/use-$way"
        (cd "$scratch/use-$way" && "$scratch/venv-$way/bin/python" -I "$root/tests/release/use_plain_install.py")
        ;;
    esac
    echo "installed and used: $way"
done
