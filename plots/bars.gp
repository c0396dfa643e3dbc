# One bar for each series at each place, with its figure on top. References are lines.

set xtics scale 0
placement = upright ? "left rotate by 90 offset 0, 0.3" : "offset 0, 0.6"
half = 0.46 * bar_width
bar(series, value) = is_reference[series] ? NaN : of(series, value)

# gnuplot 5.4 crashes on labels whose points are all undefined, so failed points get empty ones.
plot for [s = 1:|labels|] $points using 2:(bar(s, $3)):($2 - half):($2 + half):(0):3 \
         with boxxyerror linecolor rgb colours[s] fillstyle solid 1.3 - 0.3 * variants[s] border \
         title is_reference[s] ? "" : labels[s], \
     for [s = 1:|labels|] $points using 2:(is_reference[s] ? of(s, $3) : NaN) \
         with lines linewidth 2 dashtype dashes(s) linecolor rgb colours[s] \
         title is_reference[s] ? labels[s] : "", \
     $points using 2:($4 > 0 && !is_reference[int($1)] ? $3 : NaN):($3 - $7):($3 + $4) \
         with yerrorbars pointtype 0 linecolor rgb ink notitle, \
     $points using 2:(valid(3) ? $3 + $4 : 0):(stringcolumn(6)) \
         with labels @placement font ",10" textcolor rgb ink notitle, \
     for [s = 1:|labels|] $failures using 2:(of(s, $3)) axes x1y2 \
         with points pointtype 2 pointsize 1.3 linewidth 2.5 linecolor rgb colours[s] notitle, \
     for [once = 1:has_failed] keyentry \
         with points pointtype 2 pointsize 1.3 linewidth 2.5 linecolor rgb ink title "failed: no result", \
     for [once = 1:has_disturbed] $points using 2:(disturbed($3)) \
         with points pointtype 6 pointsize 2.2 linecolor rgb ink title "disturbed run"
