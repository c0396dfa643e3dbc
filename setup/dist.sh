#!/bin/sh
# Writes WORK/wavemill-VERSION.tar.gz: the files that git tracks, as they are now, and REVISION.
set -eu
if [ ! -e .git ]; then
    echo "wavemill: 'make dist' needs a git clone" >&2
    exit 1
fi
name=wavemill-$(cat VERSION)
tarball=${WORK:-.}/$name.tar.gz
if { [ -e "$tarball" ] || [ -L "$tarball" ]; } && ! tar -tzf "$tarball" "$name/REVISION" >/dev/null 2>&1; then
    echo "wavemill: $tarball was not written by 'make dist', and is left as it is" >&2
    exit 1
fi
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
mkdir "$stage/$name"
git ls-files -z >"$stage/files"
xargs -0 cp -P --parents -t "$stage/$name" <"$stage/files"
sh setup/revision.sh >"$stage/$name/REVISION"
tar -C "$stage" --sort=name --owner=0 --group=0 --numeric-owner --mode=go=rX \
    --mtime="@$(git log -1 --format=%ct)" -cf "$stage/$name.tar" "$name"
gzip -n "$stage/$name.tar"
mkdir -p "${WORK:-.}"
mv "$stage/$name.tar.gz" "${WORK:-.}/"
echo "$tarball"
