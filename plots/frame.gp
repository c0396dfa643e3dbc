# What all charts share: headings, margins, grid and legend. Lengths are in the SVG's pixels.

across(pixels) = pixels / (1.0 * width)
up(pixels) = pixels / (1.0 * height)
ink = 0x222222
faint = 0x666666

set label chart_title at screen across(20), screen 1 - up(24) font ",17" textcolor rgb ink
do for [i = 1:|subtitle|] {
    set label subtitle[i] at screen across(20), screen 1 - up(32 + 16 * i) font ",11.5" textcolor rgb faint
}

legend_pixels = legend_width > 0 ? 85 + 7.3 * legend_width : 130
set lmargin at screen across(tick_width > 6 ? 100 + 9 * (tick_width - 6) : 100)
set rmargin at screen 1 - across(legend_pixels)
set tmargin at screen 1 - up(56 + 16 * |subtitle|)
set bmargin at screen up(44 + 18 * tick_lines)

set border 3 linecolor rgb faint
set tics nomirror out scale 0.6, 0 textcolor rgb ink
set grid ytics back linetype 1 linecolor rgb 0xE4E4E4
set xlabel chart_x_title offset 0, 1 - tick_lines textcolor rgb ink
set ylabel chart_y_title textcolor rgb ink

# The legend has the right margin to itself.
set key at screen 1 - across(legend_pixels - 8), graph 1 left top Left reverse samplen 2.5 spacing 1.3

# Failed points stand in a band above the data, at heights from 0 to 1 on this axis.
set y2range [0:1]
if (exists("failure_band") && failure_band > 0) {
    set object rectangle from graph 0, 1 - failure_band to graph 1, 1 \
        behind fillstyle solid noborder fillcolor rgb 0xF2F2F2
}
set errorbars 0.8
set pointintervalbox 0.001 # 0 would mean the default, a white disc behind each whisker

# $points: series, x, figure, its whisker's length above, whether it was disturbed, text, the length below.
# $failures: series, x, height.
of(series, value) = column(1) == series ? value : NaN
disturbed(value) = column(5) == 1 ? value : NaN
dashes(series) = is_reference[series] ? variants[series] % 4 + 1 : variants[series]
set dashtype 2 (8, 5)
set dashtype 3 (2, 4)
set dashtype 4 (8, 4, 2, 4)
