# Draws every chart of one run as SVG, into that run's folder.
#
#   gnuplot plot.gp                          the latest run
#   gnuplot -e "folder='some/run'" plot.gp   another run, or a report's folder
#
# FOLDER/chart-data/index.txt has one line for each chart:
#   name, style, title, x label, y label, number of bars or lines
# and NAME.txt beside it holds the chart:
#   bars:   label, value, low, high, colour, value as text
#   lines:  a block for each, headed by its name:  x as text, y, low, high, x
# Text is only ever read as data, so no label can run as a command or be taken for markup.

if (!exists("folder")) { folder = "results/latest" }
if (folder[1:1] ne "/") { folder = "./" . folder }  # a leading < or | would start a program
index_file = folder . "/chart-data/index.txt"

set encoding utf8
set micro
stats index_file using 6 name "INDEX" nooutput
if (!exists("INDEX_records")) { exit error "no run in " . folder . "; try 'gridbench run' first" }

# Okabe and Ito's palette, which survives colour blindness. Marks differ too.
array COLOURS = [0x0072b2, 0xe69f00, 0x009e73, 0xd55e00, 0xcc79a7, 0x56b4e9, 0x000000, 0x999999]
array MARKS = [7, 5, 9, 13, 11, 6, 4, 8, 12]
array DASHES = [1, 2, 4]  # so that a line shows through its twin
colour(n) = COLOURS[int(n) % |COLOURS| + 1]
mark(n) = MARKS[int(n) % |MARKS| + 1]
dash(n) = DASHES[int(n) % |DASHES| + 1]
larger(a, b) = a > b ? a : b

do for [chart = 0:INDEX_records - 1] {
    reset
    stats index_file every ::chart::chart using \
        (name = strcol(1), style = strcol(2), heading = strcol(3), \
         x_label = strcol(4), y_label = strcol(5), count = int($6)) nooutput
    data = folder . "/chart-data/" . name . ".txt"
    is_log = style[1:4] eq "log-"
    is_bars = strstrt(style, "bars") > 0
    widest = 0
    stats data using (widest = larger(widest, strlen(strcol(1))), $3):4 name "RANGE" nooutput

    set terminal svg size 780, (is_bars ? 130 + 30 * count : 450) dynamic noenhanced \
        font "sans-serif,14" background "white"
    set output folder . "/" . name . ".svg"
    set title heading font ",16"
    set xlabel x_label
    set ylabel y_label
    set border 3 linecolor "#555555"
    set tics nomirror out scale 0.6, 0 textcolor "black"
    set style line 100 linecolor "#e2e2e2" dashtype solid

    if (is_bars) {
        if (is_log) {
            set logscale x
            left = 10.0 ** floor(log10(RANGE_min_x * 0.95))
            left = RANGE_min_x / left > 5 ? left * 5 : left
            right = RANGE_max_y * (RANGE_max_y / left) ** 0.16
        } else {
            left = 0
            right = RANGE_max_y * 1.16
        }
        set xrange [left:right]
        set yrange [count - 0.4:-0.6]
        set format x (style eq "log-time-bars" ? "%.0s %cs" : "%g")
        set ytics scale 0
        set lmargin widest * 0.9 + 3
        set grid xtics linestyle 100
        set style fill solid noborder
        set errorbars 1.2
        unset key
        plot data using 2:0:(left):2:($0 - 0.35):($0 + 0.35):(colour($5)):ytic(1) \
                 with boxxyerror linecolor rgb variable, \
             data using 2:0:3:4 with xerrorbars linecolor "black" pointsize 0, \
             data using 4:0:(strcol(6)) with labels left offset 0.6, 0
    } else {
        stats data using 5 name "X" nooutput
        if (is_log) {
            set logscale xy
            set format y "%.0s %cs"
            set xrange [X_min / 1.04:X_max * 1.04]
            set xtics rotate by 40 right
        } else {
            set xrange [X_min - 0.05:X_max + 0.05]
            set yrange [0:larger(X_max, RANGE_max_y) * 1.05]
        }
        set grid ytics linestyle 100
        set key outside right top Left reverse samplen 2
        plot for [n = 0:count - 1] data index n using 5:2:3:4:xtic(1) with yerrorlines \
                 title columnheader(1) linewidth 2 linecolor rgb colour(n) pointtype mark(n) \
                 pointsize 0.7 dashtype dash(n), \
             (is_log ? NaN : x) title (is_log ? "" : "ideal") linecolor "#777777" dashtype 2
    }
    unset output
}
