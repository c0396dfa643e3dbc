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
top=${DESTDIR:-}$prefix
share=$top/share/wavemill

if [ -e "$share" ] && { [ ! -e "$share/.installed" ] || [ "$(cd "$share" && pwd -P)" = "$(pwd -P)" ]; }; then
    echo "wavemill: $share is not a copy that 'make install' made, so it is left alone" >&2
    exit 1
fi
rm -rf "$share" "$top/bin/wavemill" "$top/share/man/man1/wavemill.1"
[ "$1" = install ] || exit 0

mkdir -p "$top/bin" "$top/share/man/man1" "$share"
: >"$share/.installed"
for part in Makefile VERSION LICENSE README.md docs examples gen mk runners setup templates \
    plots/*.gp plots/report.* results/reference tests/mutants; do
    [ ! -e "$part" ] || cp -R --parents --no-preserve=mode "$part" "$share"
done
rm "$share/mk/install.mk" "$share/mk/test.mk"
sh setup/revision.sh >"$share/REVISION"
install -m 755 bin/wavemill "$top/bin/wavemill"
install -m 644 docs/wavemill.1 "$top/share/man/man1/wavemill.1"
echo "installed $top/bin/wavemill"
