# shellcheck shell=sh
# Each small example has a winner on the card.
# cases: hip struct partial_sums
[ "$CASE" != struct ] || needs_python numpy
wavemill matrix MATRIX="examples/$CASE/matrix.lua"
expect ".*checked for races.*" wavemill best MATRIX="examples/$CASE/matrix.lua"
