# One line for each series, with whiskers for the spread.

plot for [s = 1:|labels|] $points using 2:(is_reference[s] || $4 == 0 ? NaN : of(s, $3)):($3 - $7):($3 + $4) \
         with yerrorbars pointtype 0 linewidth 1 linecolor rgb colours[s] notitle, \
     for [s = 1:|labels|] $points using 2:(of(s, $3)) with linespoints \
         linewidth 2 dashtype dashes(s) linecolor rgb colours[s] \
         pointtype markers[s] pointsize (is_reference[s] ? 0.6 : 1) title labels[s], \
     for [s = 1:|labels|] $failures using 2:(of(s, $3)) axes x1y2 \
         with points pointtype 2 pointsize 1.3 linewidth 2.5 linecolor rgb colours[s] notitle, \
     for [once = 1:has_failed] keyentry \
         with points pointtype 2 pointsize 1.3 linewidth 2.5 linecolor rgb ink title "failed: no result", \
     for [once = 1:has_disturbed] $points using 2:(disturbed($3)) \
         with points pointtype 6 pointsize 2.2 linecolor rgb ink title "disturbed run"
