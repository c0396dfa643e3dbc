# shellcheck shell=sh
# The ways of counting that need a card's shared memory: a list of two-byte values' bins, several passes, and a guide.
# cases: i16 f16 i32 f32
# slow
case $CASE in
i32) shape='bins = 50000, channels = 3, active_channels = 2' method='shared in several passes' ;;
f32) shape='bins = 250000' method='many bins, with a guide' ;;
*) shape='bins = 1000' method=shared ;;
esac
echo "return { histogram { backend = 'tuned', kind = 'range', levels = 'uneven', type = '$CASE', $shape } }" >"$BOX/m.lua"
wavemill matrix MATRIX="$BOX/m.lua"
expect_row histogram "ok no plan; (f64 )?levels; $method" status method
