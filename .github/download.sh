#!/usr/bin/env bash
# For the action: puts the program of release $TAG of $REPOSITORY into the folder $1.
# Fails, and installs nothing, if there is no such release for this runner or its checksum does not match.
set -euo pipefail

case "$RUNNER_OS-$RUNNER_ARCH" in
  Linux-X64) target=x86_64-unknown-linux-musl ;;
  Linux-ARM64) target=aarch64-unknown-linux-musl ;;
  macOS-X64) target=x86_64-apple-darwin ;;
  macOS-ARM64) target=aarch64-apple-darwin ;;
  Windows-X64) target=x86_64-pc-windows-msvc ;;
  *) exit 1 ;;
esac
# A branch or a commit may differ from every release.
[[ $TAG =~ ^v[0-9]+\.[0-9]+\.[0-9]+$ && -n $REPOSITORY ]] || exit 1

mkdir -p "$1"
destination=$(cd "$1" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

archive=sokotool-$target.tar.gz
for file in "$archive" SHA256SUMS; do
  curl --fail --silent --show-error --location --retry 3 --output "$file" \
    "$GITHUB_SERVER_URL/$REPOSITORY/releases/download/$TAG/$file"
done

expected=$(awk -v name="$archive" '$2 == name { print $1 }' SHA256SUMS)
if command -v sha256sum >/dev/null; then actual=$(sha256sum <"$archive"); else actual=$(shasum -a 256 <"$archive"); fi
if [ "${actual%% *}" != "$expected" ]; then
  echo "::warning::The checksum of $archive does not match, so sokotool is built from its source."
  exit 1
fi
tar -xzf "$archive" -C "$destination"
