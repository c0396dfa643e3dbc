#!/bin/sh
# install.sh install|uninstall, under $DESTDIR$prefix. Nothing installed holds the prefix, so the
# tree may be moved.
set -eu
umask 022
# shellcheck disable=SC2088 # a ~ that the user's shell has left as it is
case ${prefix:?} in
/*) ;;
"~" | "~/"*) prefix=$HOME${prefix#"~"} ;;
*) prefix=${WAVEMILL_CWD:-$PWD}/$prefix ;;
esac
# shellcheck disable=SC2088 # likewise
case ${DESTDIR:-} in
"~" | "~/"*) DESTDIR=$HOME${DESTDIR#"~"} ;;
esac
top=${DESTDIR:-}$prefix
share=$top/share/wavemill

command=$top/bin/wavemill
page=$top/share/man/man1/wavemill.1

refuse() {
    echo "wavemill: $1, so it is left alone" >&2
    exit 1
}

# The files that an earlier install put in $share and that nobody has changed. `.installed` has their checksums.
installed() (
    cd "$share" 2>/dev/null || exit 0
    LC_ALL=C sha256sum -c .installed 2>/dev/null | sed -n 's/: OK$//p'
)

# What this version installs there.
shipped() {
    for part in Makefile VERSION LICENSE README.md CHANGELOG.md CONTRIBUTING.md docs examples gen mk runners setup templates \
        plots/*.gp plots/report.* results/reference; do
        [ ! -e "$part" ] || find "./$part" -type f ! -path './examples/*/build/*' ! -path ./mk/install.mk ! -path ./mk/test.mk
    done
}

if [ -e "$share" ] && { [ ! -e "$share/.installed" ] || [ "$(cd "$share" && pwd -P)" = "$(pwd -P)" ]; }; then
    refuse "$share is not a copy that 'make install' made"
fi
if { [ -e "$command" ] || [ -L "$command" ]; } && ! grep -qs '^WAVEMILL_CWD=' "$command"; then
    refuse "$command is not wavemill's"
fi
if { [ -e "$page" ] || [ -L "$page" ]; } && ! grep -qis '^\.TH "*wavemill' "$page"; then
    refuse "$page is not wavemill's"
fi
ours=$(installed)
if [ "$1" = install ]; then
    changed=$(shipped | grep -vxF "${ours:-.}" | while read -r file; do [ ! -e "$share/$file" ] || echo "$share/${file#./}"; done)
    [ -z "$changed" ] || refuse "$(echo "$changed" | head -n 1) has been changed or added since it was installed"
fi

rm -f "$command" "$page"
if [ -e "$share" ]; then
    (cd "$share" && echo "$ours" | xargs -r -d '\n' rm -f -- && find . -mindepth 1 -type d -empty -delete)
    if [ "$(ls -A "$share")" = .installed ]; then
        rm "$share/.installed" && rmdir "$share"
    elif [ "$1" != install ]; then
        echo "wavemill: files that were changed or added are left in $share" >&2
    fi
fi
[ "$1" = install ] || exit 0

mkdir -p "${command%/*}" "${page%/*}" "$share"
sh setup/revision.sh >"$share/REVISION"
{ shipped | xargs -d '\n' sha256sum && (cd "$share" && sha256sum ./REVISION); } >"$share/.installed"
shipped | xargs -d '\n' cp --parents --no-preserve=mode -t "$share"
install -m 755 bin/wavemill "$command"
install -m 644 docs/wavemill.1 "$page"
echo "installed $command"
