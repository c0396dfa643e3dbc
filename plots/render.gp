# Draws one chart as SVG, PNG and PDF. `make plots` first loads the chart's own NAME.gp, which holds
# its text, ranges, ticks and data, and names its script for lines, bars or heat in style_script.
# A file of the same name in your plots/ folder replaces any of these scripts.

width = 900 + 7 * (legend_width > 20 ? legend_width - 20 : 0)
height = 520 + 16 * (|subtitle| + tick_lines)
stem = chart_folder . "/" . chart_name
face = "DejaVu Sans"

load frame_script

set terminal svg size width, height dynamic noenhanced font face . ",13" background "white"
set output stem . ".svg"
load style_script

set terminal pngcairo size int(1.5 * width), int(1.5 * height) noenhanced font face . ",13" \
    fontscale 1.125 linewidth 1.5 dashlength 1.5 pointscale 1.5
set output stem . ".png"
load style_script

set terminal pdfcairo size width / 100.0, height / 100.0 noenhanced font face . ",13" \
    fontscale 0.54 linewidth 1.4 dashlength 1.5 pointscale 0.75
set output stem . ".pdf"
load style_script

unset output
