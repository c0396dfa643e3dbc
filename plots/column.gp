# Draws one chart a column wide, for PAPER=1, as render.gp does for the screen. Lengths are in points; the
# chart's NAME.gp holds its size and margins.

across(points) = points / (1.0 * width)
up(points) = points / (1.0 * height)
ink = 0x222222
stem = chart_folder . "/" . chart_name
face = "DejaVu Sans"

set lmargin at screen across(left)
set rmargin at screen 1 - across(right)
set tmargin at screen 1 - up(top)
set bmargin at screen up(bottom)
unset key
set border 3 linewidth 0.6 linecolor rgb ink
set tics nomirror out scale 0.5, 0 textcolor rgb ink
set xtics offset 0, 0.2
set ytics offset 0.4, 0
set label chart_x_title at graph 0.5, screen up(9 * x_title_lines - 3) center textcolor rgb ink
set label chart_y_title at screen across(5), graph 0.5 center rotate by 90 textcolor rgb ink
set errorbars 0.6
set pointintervalbox 0.001 # 0 would mean the default, a white disc behind each whisker

set terminal svg size 4 * width, 4 * height dynamic noenhanced font face . ",28" linewidth 3.2 dashlength 1 \
    background "white"
marker_size = 3
set output stem . ".svg"
load style_script

# 300 dots an inch.
set terminal pngcairo size int(width * 300 / 72.0), int(height * 300 / 72.0) noenhanced font face . ",7" \
    fontscale 3.125 linewidth 3.3 dashlength 1 pointscale 1
marker_size = 2.7
set output stem . ".png"
load style_script

set terminal pdfcairo size width / 72.0, height / 72.0 noenhanced font face . ",7" fontscale 0.75 linewidth 1.3 \
    dashlength 1
marker_size = 0.52
set output stem . ".pdf"
load style_script

unset output
