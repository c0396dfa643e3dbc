# lines.gp, a column wide, with the legend on top. The data is as frame.gp describes it.

of(series, value) = column(1) == series ? value : NaN
dashes(series) = is_reference[series] ? variants[series] % 4 + 1 : variants[series]
set dashtype 2 (5, 4)
set dashtype 3 (1, 3)
set dashtype 4 (6, 3, 1, 3)
set grid ytics back linetype 1 linewidth 0.4 linecolor rgb 0xDDDDDD
set y2range [0:1]
if (failure_band > 0) {
    set object 1 rectangle from graph 0, 1 - failure_band to graph 1, 1 \
        behind fillstyle solid noborder fillcolor rgb 0xEEEEEE
}

# This script runs once for each format, so its labels and arrows have numbers, and replace the last ones.
do for [k = 1:|key_label|] {
    level = 1 - up(key_y[k])
    set label 100 + k key_label[k] at screen across(key_x[k] + 21), level textcolor rgb ink
    if (key_series[k] > 0) {
        set arrow k from screen across(key_x[k]), level to screen across(key_x[k] + 18), level \
            nohead linecolor rgb key_colour[k] dashtype dashes(key_series[k])
    }
    if (key_marker[k] > 0) {
        set label 200 + k "" at screen across(key_x[k] + 9), level front \
            point pointtype key_marker[k] pointsize marker_size linecolor rgb key_colour[k]
    }
}

plot for [s = 1:|labels|] $points using 2:(is_reference[s] || $4 == 0 ? NaN : of(s, $3)):($3 - $7):($3 + $4) \
         with yerrorbars pointtype 0 linewidth 0.6 linecolor rgb colours[s], \
     for [s = 1:|labels|] $points using 2:(of(s, $3)) with linespoints dashtype dashes(s) linecolor rgb colours[s] \
         pointtype markers[s] pointsize (is_reference[s] ? 0 : marker_size), \
     for [s = 1:|labels|] $failures using 2:(of(s, $3)) axes x1y2 \
         with points pointtype 2 pointsize marker_size linecolor rgb colours[s], \
     for [once = 1:has_disturbed] $points using 2:($5 == 1 ? $3 : NaN) \
         with points pointtype 6 pointsize 2 * marker_size linewidth 0.6 linecolor rgb ink
