#!/usr/bin/env bash
# Tries the scripts' own logic, with stand-ins for the package manager.
scripts=$(cd -- "$(dirname -- "$0")/../../scripts" && pwd)
# shellcheck source=tests/setup/tap.sh
source "$(dirname -- "$0")/tap.sh"

stand_in() {
    printf '#!/bin/sh\n%s\n' "$(cat)" >"bin/$1"
    chmod +x "bin/$1"
}

mkdir bin
stand_in sudo <<'END'
exec "$@"
END
stand_in dpkg-query <<'END'
[ "$3" = "$MISSING" ] && echo config-files || echo installed
END
stand_in apt-get <<'END'
echo "$DEBIAN_FRONTEND $*"
[ "$MISSING" != g++ ]
END

need_without() (
    export PATH=$scratch/bin:$PATH MISSING=$1 GRAZE_NO_INSTALL=
    # shellcheck source=scripts/lib/common.sh
    source "$scripts/lib/common.sh"
    need_packages build test
)

expect "nothing is missing" " [0]" need_without nothing
expect "one package is missing" \
    "*noninteractive -q update?noninteractive -q install -y --no-install-recommends xvfb [0]" \
    need_without xvfb
expect "the install fails" "*as root, run: apt-get install g++ [1]" need_without g++

count() {
    printf '{"result": "%s", "stdout": "%s"}\n' "$2" "$3" >log.json
    python3 "$scripts/lib/count_tests.py" log.json "$1"
}

expect "each case counts" "2 passed, 0 failed [0]" count 0 OK '1..2\nok 1\nok 2\n# ok - all'
expect "a case fails" "1 passed, 2 failed [1]" count 1 FAIL 'ok 1\nnot ok 2\nnot ok 3'
expect "a crash is a failure" "1 passed, 1 failed [1]" count 1 ERROR '1..2\nok 1'
expect "no TAP is one case" "1 passed, 0 failed [0]" count 0 OK 'okay'
expect "a skip is no pass" "1 skipped?1 passed, 0 failed [0]" count 0 OK 'ok 1 # SKIP\nok 2'
expect "Meson itself fails" "1 passed, 1 failed [1]" count 1 OK 'ok 1'

expect "an unknown example" "*neither a path nor an example: *spheres* [1]" "$scripts/run" nonesuch
plan
