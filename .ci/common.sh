# What the scripts of this folder share. They source it from the root of the checkout.

unset PYTHONPATH FASTSOLVE_BUILD FASTSOLVE_DEBUG
export PIP_DISABLE_PIP_VERSION_CHECK=1 PIP_QUIET=2

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
failed=()

# Takes pairs of a program and the Debian packages to install if it is missing.
need() {
    local missing=() packages
    while (($#)); do
        read -ra packages <<<"$2"
        command -v "$1" >/dev/null || missing+=("${packages[@]}")
        shift 2
    done
    if ((${#missing[@]})); then
        apt-get update -qq
        DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${missing[@]}"
    fi
}

# Copies what git tracks or would track, so that no earlier build comes along.
copy_checkout() {
    mkdir "$1"
    git ls-files -z --cached --others --exclude-standard |
        tar --null --files-from - --ignore-failed-read --create | tar --extract --directory "$1"
    git init --quiet "$1" # ruff heeds .gitignore only in a repository.
}

# Runs the steps side by side, shows what each printed, and adds those that failed to `failed`.
together() {
    local step
    local -A job
    for step; do
        (
            trap - INT # A background job ignores Ctrl-C, and the tests of Ctrl-C would inherit that.
            trap 'echo "== $step took $SECONDS s"' EXIT
            SECONDS=0
            echo "== $step"
            "$step"
        ) >"$work/$step.log" 2>&1 &
        job[$step]=$!
    done
    for step; do
        wait "${job[$step]}" || failed+=("$step")
        cat "$work/$step.log"
    done
}

in_turn() {
    local step
    for step; do together "$step"; done
}

conclude() {
    if ((${#failed[@]})); then
        echo "Failed: ${failed[*]}"
        exit 1
    fi
    echo "Every step passed, in $SECONDS s."
}
