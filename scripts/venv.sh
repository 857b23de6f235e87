# Sourced by the other scripts. `ensure_venv DIR TARGET` makes a virtual environment and installs TARGET into it,
# unless that was already done for this pyproject.toml in this place.

root=$(CDPATH='' cd -- "$(dirname -- "$0")/.." && pwd -P)

find_python() {
    for candidate in ${PYTHON:+"$PYTHON"} python3 python3.14 python3.13 python3.12 python3.11 python; do
        if "$candidate" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            echo "$candidate"
            return
        fi
    done
    echo "Skirmish needs Python 3.11 or newer, and none is on the PATH. Install one, or set PYTHON to it." >&2
    return 1
}

ensure_venv() {
    venv=$root/$1
    stamp="$root $(cksum <"$root/pyproject.toml")"
    if [ -x "$venv/bin/python" ] && [ "$(cat "$venv/stamp" 2>/dev/null)" = "$stamp" ]; then
        return
    fi
    python=$(find_python) || exit 1
    echo "Setting up $1. This takes a minute, the first time only." >&2
    if ! "$python" -m venv --clear "$venv" >&2; then
        echo "Python could not make a virtual environment. On Debian or Ubuntu, install python3-venv." >&2
        exit 1
    fi
    if ! (cd "$root" && "$venv/bin/python" -m pip install --disable-pip-version-check -e "$2" >"$venv/pip.log" 2>&1); then
        tail -n 15 "$venv/pip.log" >&2
        echo "The install failed. All that pip said is in $venv/pip.log" >&2
        exit 1
    fi
    echo "$stamp" >"$venv/stamp"
}
