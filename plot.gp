# Draws every chart of one run, into that run's folder.
#
#   gnuplot plot.gp                            the latest run, as SVG
#   gnuplot -e "folder='some/run'" plot.gp     another run, or a report's folder
#   gnuplot -e "formats='png pdf'" plot.gp     other formats
#
# FOLDER/chart-data/index.txt has one line for each chart:
#   name, style, title, x label, y label, number of bars or lines, subtitle
# and NAME.txt beside it holds the chart:
#   bars:   label, value, low, high, colour, value as text
#   others: a block for each line, headed by its name:  x as text, y, low, high, x, colour
#           In "steps" a line is an arrow between two points. In "dots", x is a row's number.
# Text is only ever read as data, so no label can run as a command or be taken for markup.

if (!exists("folder")) { folder = "results/latest" }
if (!exists("formats")) { formats = "svg" }
if (folder[1:1] ne "/") { folder = "./" . folder }  # a leading < or | would start a program
index_file = folder . "/chart-data/index.txt"

set encoding utf8
stats index_file using 6 name "INDEX" nooutput
if (!exists("INDEX_records")) { exit error "no run in " . folder . "; try 'gridbench run' first" }

WIDTH = 480  # so that a phone can show the text at a readable size

# The first six are Okabe and Ito's, which survive colour blindness. Marks and dashes differ too,
# so that a line shows through its twin.
array COLOURS = [0x0072b2, 0xe69f00, 0x009e73, 0xd55e00, 0xcc79a7, 0x56b4e9, 0x6a3d9a, \
                 0x999999, 0x882255, 0x999933, 0x44aa99, 0x8c510a]
array MARKS = [7, 5, 9, 13, 11, 6, 4, 8, 12, 10, 1, 2]
array DASHES = [1, 2, 4]
colour(n) = n < |COLOURS| ? COLOURS[int(n) + 1] : hsv2rgb(n * 0.618 - floor(n * 0.618), 0.8, 0.75)
mark(n) = MARKS[int(n) % |MARKS| + 1]
dash(n) = DASHES[int(n) % |DASHES| + 1]
larger(a, b) = a > b ? a : b

# Log axes get their ticks from here, since gnuplot's own choice differs between its versions.
# Tick n is 1, 2 or 5 times a power of ten, or on a long axis a power of ten alone.
tick(n) = 10.0 ** floor(n / 3.0) * word("1 2 5", n - 3 * floor(n / 3.0) + 1)
tick_step(low, high) = high / low < 150 ? 1 : 3 * ceil(log10(high / low) / 6.0)
first_tick(low, high) = tick_step(low, high) * ceil(floor(3 * log10(low)) / real(tick_step(low, high)))
last_tick(high) = ceil(3 * log10(high))
time_text(t) = t >= 0.9995 ? sprintf("%g s", t) : t >= 9.995e-4 ? sprintf("%g ms", t * 1e3) : \
               t >= 9.995e-7 ? sprintf("%g µs", t * 1e6) : sprintf("%g ns", t * 1e9)
count_text(n) = n >= 9.995e8 ? sprintf("%g G", n / 1e9) : n >= 9.995e5 ? sprintf("%g M", n / 1e6) : \
                n >= 9995 ? sprintf("%g k", n / 1e3) : sprintf("%g", n)

do for [chart = 0:INDEX_records - 1] { do for [format in formats] {
    reset
    subtitle = ""
    stats index_file every ::chart::chart using \
        (name = strcol(1), style = strcol(2), heading = strcol(3), x_label = strcol(4), \
         y_label = strcol(5), count = int($6), subtitle = strcol(7), 0) nooutput
    data = folder . "/chart-data/" . name . ".txt"
    is_bars = strstrt(style, "bars") > 0
    stats data using 3 name "LOW" nooutput
    stats data using 4 name "HIGH" nooutput
    stats data using 5 name "X" nooutput
    array SERIES[count]
    widest = 1
    do for [n = 1:(is_bars ? 0 : count)] {
        SERIES[n] = n - 1
        stats data index n - 1 using (widest = larger(widest, strlen(columnhead(1))), \
            SERIES[n] = valid(6) ? int($6) : n - 1) nooutput
    }
    key_columns = widest > 22 ? 1 : widest > 9 ? 2 : 3
    key_rows = is_bars ? 0 : ceil((count + (style eq "lines")) / real(key_columns))
    height = is_bars ? 145 + 42 * count : 21 * key_rows + (style eq "dots" ? 195 + 38 * X_max : 420)

    if (format eq "svg") {
        set terminal svg size WIDTH, height dynamic noenhanced font "sans-serif,14" background "white"
    }
    if (format eq "png") {
        set terminal pngcairo size 2 * WIDTH, 2 * height noenhanced font "sans-serif,10.5" \
            fontscale 2 linewidth 2 pointscale 2 background "white"
    }
    if (format eq "pdf") {
        set terminal pdfcairo size WIDTH / 96.0, height / 96.0 noenhanced font "sans-serif,10.5" fontscale 0.75
    }
    set output folder . "/" . name . "." . format
    set label 1 heading at screen 0.5, 1 - 18.0 / height center
    set label 2 subtitle at screen 0.5, 1 - 39.0 / height center textcolor "#555555"
    set tmargin at screen 1 - 56.0 / height
    set bmargin at screen (84.0 + 21 * key_rows) / height
    set rmargin at screen 0.95
    set xlabel x_label
    set ylabel y_label offset 1
    set border 3 linecolor "#555555"
    set tics nomirror out scale 0.6, 0 textcolor "black"
    set style line 100 linecolor "#e2e2e2" dashtype solid
    set key at screen 0.5, 0.005 center bottom Left reverse samplen 2 vertical maxrows larger(1, key_rows)

    if (is_bars || style eq "dots") {
        left = 0
        right = HIGH_max * 1.03
        if (style ne "bars") {
            left = style eq "dots" ? (LOW_min < 0.55 ? LOW_min : 0.55) / 1.12 : LOW_min / 2.2
            right = larger(right, style eq "dots" ? 2.05 : 0)
            set logscale x
            set xtics ("" left)
            do for [n = first_tick(left, right):last_tick(right):tick_step(left, right)] {
                set xtics add ((style eq "log-time-bars" ? time_text(tick(n)) : count_text(tick(n)) . "×") tick(n))
            }
        }
        set xrange [left:right]
        set lmargin at screen 0.04
        set border 1
        unset ytics
        set grid xtics linestyle 100
    }
    if (is_bars) {
        set yrange [count + 0.1:0]
        set style fill solid noborder
        unset key
        plot data using 2:0:(left):2:($0 + 0.52):($0 + 0.9):(colour($5)) with boxxyerror linecolor rgb variable, \
             data using 3:($0 + 0.71):($4 - $3):(0) with vectors nohead linewidth 2 linecolor "#444444", \
             data using (left):($0 + 0.26):(strcol(1)) with labels left, \
             data using (right):($0 + 0.26):(strcol(6)) with labels right
    }
    if (style eq "dots") {
        set yrange [X_max + 1.1:0]
        set arrow from 1, graph 0 to 1, graph 1 nohead linecolor "#999999" back
        depth(n) = 0.55 + 0.3 * n / larger(1, count - 1)
        plot for [n = 0:count - 1] data index n using 2:($5 + depth(n)) with points title columnheader(1) \
                 linecolor rgb colour(n) pointtype mark(n) pointsize 0.7, \
             for [n = 0:count - 1] data index n using 3:($5 + depth(n)):($4 - $3):(0) with vectors nohead \
                 linecolor rgb colour(n) notitle, \
             data index 0 using (left):($5 + 0.22):(strcol(1)) with labels left notitle
    }
    if (!is_bars && style ne "dots") {
        set grid ytics linestyle 100
        if (style eq "lines") {
            set yrange [0:larger(X_max, HIGH_max) * 1.05]
        } else {
            bottom = LOW_min / 1.6
            top = HIGH_max * 1.6
            set logscale y
            set yrange [bottom:top]
            set ytics ("" bottom)
            do for [n = first_tick(bottom, top):last_tick(top):tick_step(bottom, top)] {
                set ytics add (time_text(tick(n)) tick(n))
            }
        }
        is_log = style eq "log-lines" || style eq "steps"
        margin = is_log ? larger(1.05, (X_max / X_min) ** 0.04) : larger(0.05, (X_max - X_min) * 0.04)
        left = is_log ? X_min / margin : X_min - margin
        right = is_log ? X_max * margin : X_max + margin
        if (is_log) { set logscale x }
        set xrange [left:right]
        if (is_log && right / left > 4) {
            set xtics ("" left)
            do for [n = first_tick(left, right):last_tick(right):tick_step(left, right)] {
                set xtics add (count_text(tick(n)) tick(n))
            }
        } else {
            set xtics ("" left)
            stride = larger(1, ceil((X_max - X_min) / 8.0))
            do for [n = ceil(X_min):floor(X_max):stride] { set xtics add (count_text(n) n) }
        }
        # Each line is set a hair to the side of the one before.
        shifted(x, n) = is_log ? x * margin ** (0.5 * n / count - 0.25) : x + margin * (0.5 * n / count - 0.25)
        if (style eq "steps") {
            set grid xtics ytics linestyle 100
            plot for [n = 1:count] data index n - 1 using 5:2 with lines notitle \
                     linewidth 1.5 linecolor rgb colour(SERIES[n]), \
                 for [n = 1:count] data index n - 1 using 5:($0 > 0 ? $2 : NaN) with points title columnheader(1) \
                     linecolor rgb colour(SERIES[n]) pointtype mark(SERIES[n]) linewidth 2
        } else {
            plot for [n = 1:count] data index n - 1 using (shifted($5, n)):2 with linespoints \
                     title columnheader(1) linewidth 2 linecolor rgb colour(SERIES[n]) \
                     pointtype mark(SERIES[n]) pointsize 0.6 dashtype dash(SERIES[n]), \
                 for [n = 1:count] data index n - 1 using (shifted($5, n)):3:(0):($4 - $3) with vectors nohead \
                     linecolor rgb colour(SERIES[n]) notitle, \
                 for [n = 1:(style eq "lines")] x title "ideal" linecolor "#777777" dashtype 3
        }
    }
    unset output
} }
