# Bars that lie down, a column wide, each with its name before it and its figure after it. References are hollow.
# $bars: series, line, figure, its whisker's two ends, text.

unset ytics
set border 1
if (has_baseline) {
    set arrow 1 from first 1, graph 0 to first 1, graph 1 nohead back dashtype (3, 3) linewidth 0.6 linecolor rgb ink
}
set style textbox opaque fillcolor rgb "white" noborder margins 0.3, 0

# This script runs once for each format, so its labels have numbers, and replace the last ones.
do for [t = 1:|texts|] {
    if (is_heading[t]) {
        set label 100 + t texts[t] at screen across(2), first text_at[t] font face . " Bold" front boxed textcolor rgb ink
    } else {
        set label 100 + t texts[t] at screen across(left - 3), first text_at[t] right textcolor rgb ink
    }
}

plot for [s = 1:|colours|] $bars using 3:($1 == s ? $2 : NaN):(0):3:($2 - 0.38):($2 + 0.38) with boxxyerror \
         linewidth 0.6 linecolor rgb colours[s] fillstyle solid (is_reference[s] ? 0 : 0.8) border, \
     $bars using 3:($5 > $4 ? $2 : NaN):4:5 with xerrorbars pointtype 0 linewidth 0.6 linecolor rgb ink, \
     $bars using 5:2:(stringcolumn(6)) with labels left boxed offset 0.6, 0 textcolor rgb ink
