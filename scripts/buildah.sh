#!/usr/bin/env bash
# What build-image and test-container share. `folder` holds buildah's store.
: "${folder:?}"

export BUILDAH_ISOLATION=chroot
buildah() { command buildah --root "$folder/root" --runroot "$folder/run" --storage-driver vfs "$@"; }

fail() {
  echo "${0##*/}: $*" >&2
  exit 1
}

# Shows a command's output only if it fails.
quietly() {
  "$@" >"$folder/output" 2>&1 || fail "$* failed: $(tail -n 60 "$folder/output")"
}
