# One cell for each pair of values, coloured from the slowest to the fastest.
# $points: column, row, figure, text. $failures: column, row, text.

unset grid
unset key
unset border
set tics scale 0
# Light to dark in one hue, which reads the same in grey and under colour blindness.
set palette defined (0 "#F4F8FC", 1 "#9DC6E4", 2 "#3583BC", 3 "#0B3466")
set colorbox user origin screen 1 - across(115), screen up(44 + 18 * tick_lines) \
    size screen across(16), screen 1 - up(100 + 18 * tick_lines + 16 * |subtitle|) noborder
set cblabel chart_value_title offset 1.5, 0 textcolor rgb ink

plot $points using 1:2:(0.49):(0.49):3 with boxxyerror fillstyle solid noborder linecolor palette, \
     $points using 1:2:(stringcolumn(4)):($3 > dark_from ? 0xFFFFFF : ink) \
         with labels textcolor rgb variable, \
     for [once = 1:has_failed] $failures using 1:2:(stringcolumn(3)) with labels textcolor rgb 0xB00020
