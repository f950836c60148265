#!/bin/sh
# Installs Askew for one user. The archive follows the last line.
set -eu

fail() {
    echo "$1" >&2
    exit 1
}

case "$*" in
"" | --start-at-login) ;;
*) fail "Usage: sh $0 [--start-at-login]" ;;
esac
[ "$(uname -m)" = "@MACHINE@" ] || fail "This package is for @MACHINE@ computers, and this one is $(uname -m)."
[ -z "${SUDO_USER:-}" ] || fail "Run this without sudo: Askew is installed for you alone."

home=$HOME/.local/opt/askew
echo "Installing Askew in $home."
rm -rf "$home.new" "$home.old"
mkdir -p "$home.new"
trap 'rm -rf "$home.new"' EXIT
start=$(awk '/^exit$/ { print NR + 1; exit }' "$0")
tail -n "+$start" "$0" | tar -xzf - -C "$home.new" ||
    fail "Askew cannot be unpacked: the download is incomplete or the disk is full. Nothing was changed."
"$home.new/runtime/bin/python3" -c "import cv2, askew_models.runtime, PySide6.QtCore" ||
    fail "Askew cannot run on this system. It needs glibc 2.34 or later, and GLib. Nothing was changed."

if [ -d "$home" ]; then
    "$home.new/runtime/bin/python3" -m askew_ui quit 2>/dev/null || true
    mv "$home" "$home.old"
fi
mv "$home.new" "$home"
rm -rf "$home.old"
"$home/runtime/bin/python3" "$home/integrate.py" install "$@"
exit
