#!/usr/bin/env bash
# Usage: install_test.sh BUILD_FOLDER PREFIX BINDIR LIBDIR VERSION
# Installs into a scratch folder, and uses the result in each of the ways that the manual offers.
here=$(cd -- "$(dirname -- "$0")" && pwd)
# shellcheck source=tests/setup/tap.sh
source "$here/tap.sh"

unset LD_LIBRARY_PATH # Meson points it at the build folder.
meson install -C "$1" --no-rebuild --quiet --destdir "$scratch" >&2
prefix=$scratch$2 libraries=$scratch$2/$4 version=$5

build_and_run() {
    local flags
    read -ra flags < <(PKG_CONFIG_SYSROOT_DIR=$scratch PKG_CONFIG_PATH=$libraries/pkgconfig \
        pkg-config --cflags --libs graze)
    "$@" -Wall -Wextra -pedantic -Werror "$here/user.c" -o user "${flags[@]}" &&
        LD_LIBRARY_PATH=$libraries ./user
}

expect "a C program" "$version 7 [0]" build_and_run cc -std=c11
expect "a C++ program" "$version 7 [0]" build_and_run c++ -std=c++11 -x c++

expect "the module in stock Lua" "true [0]" \
    env LUA_CPATH_5_4="$prefix/lib/lua/5.4/?.so" LUA_PATH_5_4="$prefix/share/lua/5.4/?.lua" \
    lua5.4 -e '
    local graze = require "graze"
    print(graze.overlaps(graze.sphere(1), graze.sphere(2):at { 3, 0, 0 }))'

convert -size 3x2 xc:white heights.png
expect "graze.assets in stock Lua" "10.0 [0]" \
    env LUA_CPATH_5_4="$prefix/lib/lua/5.4/?.so" lua5.4 -e '
    local ground = require "graze.assets".terrain "heights.png"
    print(require "graze".raycast(ground, { 0, 60, 0 }, { 0, -1, 0 }).distance)'

cat >game.lua <<'GAME'
local game = require "graze.game"
game.on("start", function() print "started" end)
GAME
expect "the graze program" "started [0]" "$prefix/$3/graze" run game.lua --headless --frames 1
plan
