# heat.gp, a column wide.

unset border
set tics scale 0
set palette defined (0 "#F4F8FC", 1 "#9DC6E4", 2 "#3583BC", 3 "#0B3466")
set colorbox user origin screen 1 - across(right - 5), screen up(bottom) \
    size screen across(6), screen 1 - up(top + bottom) noborder
set cbtics offset -0.5, 0
set label 100 chart_value_title at screen 1 - across(9 * value_title_lines - 4), graph 0.5 center rotate by 90 \
    textcolor rgb ink

plot $points using 1:2:(0.49):(0.49):3 with boxxyerror fillstyle solid noborder linecolor palette, \
     $points using 1:2:(stringcolumn(4)):($3 > dark_from ? 0xFFFFFF : ink) with labels textcolor rgb variable, \
     for [once = 1:has_failed] $failures using 1:2:(stringcolumn(3)) with labels textcolor rgb ink
