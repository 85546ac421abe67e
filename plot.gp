# Draws every chart of one run, into that run's folder.
#
#   gnuplot plot.gp                            the latest run, as SVG
#   gnuplot -e "folder='some/run'" plot.gp     another run, or a report's folder
#   gnuplot -e "formats='png pdf'" plot.gp     other formats
#   gnuplot -e "slides=1" plot.gp              at 16:9, with large type
#
# The format "phone" is a narrow SVG, which goes into chart-data for the page to take in.
#
# FOLDER/chart-data/index.txt has one line for each chart:
#   name, style, title, x label, y label, number of bars or lines, small line, marks
# The marks are words in pairs, such as "L1 32768". NAME.txt beside it holds the chart:
#   bars:   label, value, low, high, colour, value as text
#           In "stacked-bars", low, value and high are where the three parts end.
#   others: a block for each line, headed by its name:  x as text, y, low, high, x, colour
#           In "dots", x is a row's number. So it is in a "map", whose blocks are its columns. There
#           the colour is 0 for a ratio, 1 for a time-out and 2 for no time, and the cell's text follows.
# Text is only ever read as data, so no label can run as a command or be taken for markup.

if (!exists("folder")) { folder = "results/latest" }
if (!exists("formats")) { formats = "svg" }
if (!exists("slides")) { slides = 0 }
if (folder[1:1] ne "/") { folder = "./" . folder }  # a leading < or | would start a program
index_file = folder . "/chart-data/index.txt"
set encoding utf8
stats index_file using 6 name "INDEX" nooutput
if (!exists("INDEX_records")) { exit error "no run in " . folder . "; try 'gridbench run' first" }

# Lengths are in pixels of the SVG. A PNG has twice as many.
LETTER = 0.62  # a letter's width, and a line's height, for text of size 1
LINE = 1.25

# The first six colours stand for kinds of idea. They differ in lightness as well as in hue, so they
# survive colour blindness and grey print. The others tell lines apart, or the parts of a stacked bar.
array KINDS = ["plain loop", "less work", "vectors", "threads", "better algorithm", "your own", \
               "memory", "branches", "core"]
array COLOURS = [0xc2c2c2, 0xdda626, 0x00619e, 0x3ca08c, 0x2e1f73, 0xc64a00, \
                 0x0072b2, 0xe69f00, 0x009e73, 0x332288, 0xcc79a7, 0x56b4e9, 0x882255, 0x777777]
array MARKS = [7, 5, 9, 13, 11, 6, 4, 8, 12, 10, 1, 2]
colour(n) = COLOURS[n < 6 ? int(n) + 1 : (int(n) - 6) % 8 + 7]
mark(n) = MARKS[int(n) % |MARKS| + 1]

# On a map, the darker a cell, the nearer it is to the best. A time-out is a warm grey.
shade(ratio, kind) = kind == 1 ? 0xe6d5c8 : kind == 2 ? 0xffffff : ratio < 1.15 ? 0x08306b : ratio < 2.5 ? 0x2171b5 : \
                     ratio < 10 ? 0x7db8da : ratio < 100 ? 0xbcd7ed : 0xe4eef9
ink(ratio, kind) = kind == 1 ? 0x7a3b12 : kind == 0 && ratio < 2.5 ? 0xffffff : 0x111111

larger(a, b) = a > b ? a : b
smaller(a, b) = a < b ? a : b
font_of(size) = sprintf("sans-serif,%.1f", size * (format eq "svg" ? 1 : 0.75))

# Text is broken into lines of at most n letters, after a space, slash or dash where there is one.
break_at(text, at, n) = at < n / 3 ? n : text[at:at] eq " " || text[at:at] eq "/" || text[at:at] eq "-" ? at : break_at(text, at - 1, n)
broken(text, at, n, depth) = text[1:at] . "\n" . wrapped_from(text[at + 1:], n, depth + 1)
wrapped_from(text, n, depth) = strlen(text) <= n || depth > 20 ? text : broken(text, break_at(text, n, n), n, depth)
wrapped(text, n) = wrapped_from(text, int(n), 0)
lines_in(text) = strstrt(text, "\n") ? 1 + lines_in(text[strstrt(text, "\n") + 1:]) : 1
underscored(text) = strstrt(text, "-") ? \
    underscored(text[1:strstrt(text, "-") - 1] . "_" . text[strstrt(text, "-") + 1:]) : text

# Log axes get their ticks from here, since gnuplot's own choice differs between its versions.
# Tick n is 1, 2 or 5 times a power of ten, or on a long axis a power of ten alone.
tick(n) = 10.0 ** floor(n / 3.0) * word("1 2 5", n - 3 * floor(n / 3.0) + 1)
tick_step(low, high) = high / low < (is_phone ? 15 : 100) ? 1 : 3 * ceil(log10(high / low) / (is_phone ? 3.5 : 5.5))
first_tick(low, high) = tick_step(low, high) * ceil(floor(3 * log10(low)) / real(tick_step(low, high)))
last_tick(high) = ceil(3 * log10(high))
time_text(t) = t >= 0.9995 ? sprintf("%g s", t) : t >= 9.995e-4 ? sprintf("%g ms", t * 1e3) : \
               t >= 9.995e-7 ? sprintf("%g µs", t * 1e6) : sprintf("%g ns", t * 1e9)
count_text(n) = n >= 9.995e8 ? sprintf("%g G", n / 1e9) : n >= 9.995e5 ? sprintf("%g M", n / 1e6) : \
                n >= 9995 ? sprintf("%g k", n / 1e3) : sprintf("%g", n)
factor_text(n) = n >= 999.5 && n < 9.995e5 ? sprintf("%g,000×", n / 1e3) : count_text(n) . "×"

# gnuplot 5 has no procedures, so the sections of this loop are marked with ##. The first four serve
# every chart. After them, each kind of chart has its own.
do for [chart = 0:INDEX_records - 1] { do for [wanted in formats] {
    ## Read the chart
    reset
    is_phone = wanted eq "phone"
    is_slide = slides && !is_phone
    format = is_phone ? "svg" : wanted
    WIDTH = is_phone ? 380 : is_slide ? 960 : 640
    TYPE = is_phone ? 13.0 : is_slide ? 20.0 : 14.0  # the size of ordinary text
    small_line = marks = ""
    stats index_file every ::chart::chart using \
        (name = strcol(1), style = strcol(2), heading = strcol(3), x_label = strcol(4), \
         y_label = strcol(5), count = int($6), small_line = strcol(7), marks = strcol(8), 0) nooutput
    data = folder . "/chart-data/" . name . ".txt"
    is_bars = strstrt(style, "bars") > 0
    is_stacked = style eq "stacked-bars"
    is_dots = style eq "dots"
    is_map = style eq "map"
    has_rows = is_bars || is_dots || is_map
    stats data using 3 name "LOW" nooutput
    stats data using 4 name "HIGH" nooutput
    stats data using 5 name "X" nooutput

    # Each bar, row of dots or line has one label.
    labels = is_dots || is_map ? int(X_max) + 1 : count
    array NAME[labels]
    array HUE[labels]
    array END_X[labels]
    array END_Y[labels]
    do for [n = 1:labels] { NAME[n] = ""; HUE[n] = 6 }
    if (is_bars) { stats data using (NAME[$0 + 1] = strcol(1), HUE[$0 + 1] = int($5)) nooutput }
    if (is_dots || is_map) { stats data index 0 using (valid(5) ? (NAME[$5 + 1] = strcol(1), 0) : 0) nooutput }
    do for [n = 1:(has_rows ? 0 : count)] {
        stats data index n - 1 every ::0::0 using (NAME[n] = strcol(1), 0) nooutput
        stats data index n - 1 every ::1 using (END_X[n] = $5, END_Y[n] = $2, HUE[n] = int($6)) nooutput
    }
    kinds = ""
    do for [kind = 0:5] { if (sum [n = 1:labels] (HUE[n] == kind)) { kinds = kinds . " " . kind } }
    if (is_stacked) { kinds = "6 7 8" }
    longest = 1
    do for [n = 1:labels] { longest = larger(longest, strlen(NAME[n])) }
    letters = smaller(longest, is_phone ? (has_rows ? 17 : 11) : has_rows ? 32 : 28)
    label_lines = 1
    do for [n = 1:labels] {
        NAME[n] = wrapped(NAME[n], letters)
        label_lines = larger(label_lines, lines_in(NAME[n]))
    }

    ## Lay the page out
    # From the top: title, plot, x axis, key and small line. A slide cannot grow, so its labels shrink.
    heading = wrapped(heading, WIDTH / (1.2 * TYPE * LETTER))
    small_line = wrapped(small_line, WIDTH / (0.75 * TYPE * LETTER))
    x_label = wrapped(x_label, WIDTH / (TYPE * LETTER))
    above = TYPE * (1 + 1.2 * LINE * lines_in(heading) + (marks ne ""))
    # A map's headings lie flat where they fit, broken at a space, and else stand upright.
    array COLUMN[count]
    if (is_map) {
        cell_width = (WIDTH - TYPE * (LETTER * letters + 1.5)) / count
        longest_word = longest = 1
        do for [n = 1:count] {
            stats data index n - 1 every ::0::0 using (COLUMN[n] = strcol(1), 0) nooutput
            COLUMN[n] = strlen(COLUMN[n]) > 28 ? COLUMN[n][1:27] . "…" : COLUMN[n]
            longest = larger(longest, strlen(COLUMN[n]))
            do for [k = 1:words(COLUMN[n])] { longest_word = larger(longest_word, strlen(word(COLUMN[n], k))) }
        }
        flat_letters = floor(cell_width / (0.8 * TYPE * 0.56))
        is_upright = longest_word >= flat_letters
        heading_lines = 1
        do for [n = 1:(is_upright ? 0 : count)] {
            COLUMN[n] = wrapped(COLUMN[n], larger(flat_letters - 1, longest_word + 1))
            heading_lines = larger(heading_lines, lines_in(COLUMN[n]))
        }
        above = above + 0.8 * TYPE * (is_upright ? 0.58 * longest : LINE * heading_lines)
    }
    small_height = TYPE * (0.4 + 0.75 * LINE * lines_in(small_line))
    # The key names each run on a line of its own, or else the kinds, side by side.
    keys = is_dots ? count : words(kinds)
    key_size = 0.8 * TYPE
    array KEY[keys + 1]
    do for [n = 1:keys] {
        if (is_dots) { stats data index n - 1 every ::0::0 using (KEY[n] = strcol(1), 0) nooutput }
        KEY[n] = is_dots ? wrapped(KEY[n], WIDTH / (key_size * LETTER) - 6) : KINDS[word(kinds, n) + 1]
    }
    key_width(n) = key_size * (2.2 + 0.56 * strlen(KEY[n]))
    keys_a_row = is_dots ? 1 : (sum [n = 1:keys] key_width(n)) > WIDTH ? 3 : larger(keys, 1)
    key_lines(last) = sum [n = 1:last] ((n - 1) % keys_a_row ? 0 : lines_in(KEY[n]))
    key_height = key_size * LINE * key_lines(keys) + (keys ? TYPE / 2 : 0)
    below = TYPE * ((is_map ? 0.9 : 2.75) + LINE * lines_in(x_label)) + key_height + small_height
    row = LINE * label_lines + (has_rows ? 0.55 : 0)
    row = is_dots ? larger(row, 0.55 * count) : row
    height = is_slide ? 540 : ceil(above + below + larger(has_rows ? 70 : 290 + 12 * larger(0, count - 6), TYPE * row * labels))
    room = height - above - below
    size = smaller(TYPE, room / (row * labels))
    label_width = size * LETTER * letters + TYPE

    ## Open the file, and set its titles and margins
    if (format eq "svg") {
        set terminal svg size WIDTH, height dynamic noenhanced font font_of(TYPE) background "white" \
            name underscored(name)  # that becomes its title
    }
    if (format eq "png") {
        set terminal pngcairo size 2 * WIDTH, 2 * height noenhanced font font_of(TYPE) \
            fontscale 2 linewidth 2 pointscale 2 background "white"
    }
    if (format eq "pdf") {
        set terminal pdfcairo size WIDTH / 96.0, height / 96.0 noenhanced font font_of(TYPE) fontscale 0.75
    }
    set output folder . (is_phone ? "/chart-data/" : "/") . name . "." . format
    set label heading at screen 0.5, 1 - 1.2 * TYPE / height center font font_of(1.2 * TYPE)
    set label small_line at screen 0.5, (small_height - 0.6 * TYPE) / height center \
        font font_of(0.75 * TYPE) textcolor "#555555"
    plot_left = has_rows ? label_width : (is_phone ? 6 : 7) * TYPE
    plot_right = WIDTH - (is_stacked ? 7 * TYPE : is_bars ? 5.4 * TYPE : is_dots ? 2 * TYPE : \
                          is_map ? TYPE / 2 : label_width + TYPE)
    set tmargin at screen 1 - above / height
    set bmargin at screen below / height
    set lmargin at screen plot_left / WIDTH
    set rmargin at screen plot_right / WIDTH
    set label x_label at screen 0.5, (below - (is_map ? 1.25 : 3.1) * TYPE) / height center
    set label y_label at screen 0.9 * TYPE / WIDTH, graph 0.5 center rotate by 90
    set border 3 linecolor "#555555"
    set tics nomirror out scale 0.6, 0 textcolor "black"
    set style line 100 linecolor "#e2e2e2" dashtype solid
    set xtics offset 0, (format eq "svg" ? 0.3 : 0)
    unset key

    ## Draw the key
    point_scale = format eq "svg" ? 13.0 : TYPE  # in an SVG, points already grow with the type
    do for [n = 1:keys] {
        if ((n - 1) % keys_a_row == 0) {
            key_x = is_dots ? TYPE : (WIDTH - sum [k = n:smaller(keys, n + keys_a_row - 1)] key_width(k)) / 2
            key_y = small_height + key_height - key_size * LINE * (key_lines(n - 1) + 0.7)
        }
        set label KEY[n] at screen (key_x + key_size) / WIDTH, key_y / height font font_of(key_size) \
            offset 0.3, (format eq "svg" ? -0.15 : 0) point pointtype (is_dots ? mark(n - 1) : 5) \
            pointsize point_scale / (is_dots ? 18 : 12) linecolor rgb colour(is_dots ? 5 + n : word(kinds, n) + 0)
        key_x = key_x + key_width(n)
    }

    ## Bars, dots and maps: the axis, and a label for each row
    if (has_rows) {
        is_log = style ne "bars" && !is_stacked
        left = !is_log ? 0 : is_dots ? smaller(LOW_min, 0.55) / 1.12 : LOW_min / 2.2
        right = larger(HIGH_max * 1.03, is_dots ? 2.05 : 0)
        if (is_stacked) { set xtics ("0%%" 0, "50%%" 0.5, "100%%" 1) }
        if (!is_log && !is_stacked) { set xtics tick(last_tick(right / (is_phone ? 3 : 6))) }
        if (is_log) {
            set logscale x
            set xtics ("" left)
            far = right / left > 25 && !is_phone ? larger(right * (right > 1e4 ? 10 : 1), 100 * left) : right  # so that ticks have room beside the labels
            do for [n = first_tick(left, far):last_tick(right):tick_step(left, far)] {
                set xtics add ((style eq "log-time-bars" ? time_text(tick(n)) : factor_text(tick(n))) tick(n))
            }
        }
        set xrange [left:right]
        set yrange [labels - 0.5:-0.5]
        unset ytics
        set grid xtics linestyle 100
        do for [n = 1:labels] {
            set label NAME[n] at screen (plot_left - TYPE / 2) / WIDTH, \
                (below + room * (labels - n + 0.5) / labels + size * LINE * (lines_in(NAME[n]) - 1) / 2) / height \
                right font font_of(size)
        }
    }
    set style fill solid noborder

    ## A map
    if (is_map) {
        unset logscale
        unset border
        unset grid
        unset xtics
        set xrange [-0.5:count - 0.5]
        do for [n = 1:count] {
            x = (plot_left + (plot_right - plot_left) * (n - 0.5) / count) / WIDTH
            y = 1 - (above - 0.8 * TYPE * (is_upright ? 0.4 : LINE * lines_in(COLUMN[n]) - 0.4)) / height
            if (is_upright) { set label COLUMN[n] at screen x, y left rotate by 90 font font_of(0.8 * TYPE) }
            if (!is_upright) { set label COLUMN[n] at screen x, y center font font_of(0.8 * TYPE) }
        }
        plot for [n = 0:count - 1] data index n using (n):5:(n - 0.47):(n + 0.47):($5 - 0.46):($5 + 0.46):(shade($2, $6)) \
                 with boxxyerror linecolor rgb variable, \
             for [n = 0:count - 1] data index n using (n):5:(strcol(7)):(ink($2, $6)) \
                 with labels textcolor rgb variable font font_of(smaller(size, cell_width / 2.3))
    }

    ## Stacked bars
    if (is_stacked) {
        plot for [part = 0:2] data using 2:0:(0):(column(word("4 2 3", part + 1) + 0)):($0 - 0.34):($0 + 0.34) \
                 with boxxyerror linecolor rgb colour(8 - part), \
             data using 4:0:(strcol(6)) with labels left offset 0.3, 0 font font_of(size)
    }

    ## Bars
    if (is_bars && !is_stacked) {
        plot data using 2:0:(left):2:($0 - 0.34):($0 + 0.34):(colour($5)) with boxxyerror linecolor rgb variable, \
             data using 3:0:($4 - $3):(0) with vectors nohead linewidth 5 linecolor "white", \
             data using 3:0:($4 - $3):(0) with vectors nohead linewidth 2 linecolor "#111111", \
             data using 4:0:(strcol(6)) with labels left offset 0.3, 0 font font_of(size)
    }

    ## Dots
    if (is_dots) {
        set arrow from 1, graph 0 to 1, graph 1 nohead linecolor "#999999" back
        depth(n) = 0.6 * n / larger(1, count - 1) - 0.3
        plot for [n = 0:count - 1] data index n using 2:($5 + depth(n)) with points \
                 linecolor rgb colour(6 + n) pointtype mark(n) pointsize point_scale / 20, \
             for [n = 0:count - 1] data index n using 3:($5 + depth(n)):($4 - $3):(0) with vectors nohead \
                 linecolor rgb colour(6 + n)
    }

    ## Lines: the y axis
    if (!has_rows) {
        set grid ytics linestyle 100
        is_linear = style eq "lines"
        bottom = is_linear ? 0 : LOW_min / 1.6
        top = is_linear ? larger(X_max, HIGH_max) * 1.05 : HIGH_max * larger(1.6, (HIGH_max / LOW_min) ** 0.1)
        set yrange [bottom:top]
        if (is_linear) {
            set arrow from X_min, X_min to X_max, X_max nohead linecolor "#777777" dashtype 3
            set label "dotted: the ideal" at graph 0.03, 0.95 font font_of(key_size) textcolor "#555555"
        } else {
            set logscale y
            set ytics ("" bottom)
            do for [n = first_tick(bottom, top):last_tick(top):tick_step(bottom, top)] {
                set ytics add (time_text(tick(n)) tick(n))
            }
        }
    }

    ## Lines: the x axis and its marks
    if (!has_rows) {
        low = X_min
        high = X_max
        do for [n = 2:words(marks):2] {
            low = smaller(low, word(marks, n) / 1.5)
            high = larger(high, word(marks, n) * 1.5)
            set arrow from word(marks, n) + 0, graph 0 to word(marks, n) + 0, graph 1 nohead linecolor "#777777" dashtype 2
            set label word(marks, n - 1) at word(marks, n) + 0, graph 1 center offset 0, 0.5 textcolor "#555555"
        }
        is_log = !is_linear && style ne "semilog-lines"
        margin = is_log ? larger(1.05, (high / low) ** 0.04) : larger(0.05, (high - low) * 0.04)
        left = is_log ? low / margin : low - margin
        right = is_log ? high * margin : high + margin
        if (is_log) { set logscale x }
        set xrange [left:right]
        set xtics ("" left)
        if (is_log && right / left > 4) {
            do for [n = first_tick(left, right):last_tick(right):tick_step(left, right)] {
                set xtics add ((count_text(tick(n)) . (style eq "cache-lines" ? "B" : "")) tick(n))
            }
        } else {
            stride = tick(last_tick(larger(high - low, 1e-9) / ((high < 100 ? 8.0 : 4.0) / (is_phone ? 1.5 : 1))))
            stride = low == floor(low) && high == floor(high) ? larger(1, stride) : stride
            do for [n = ceil(left / stride):floor(right / stride)] {
                set xtics add (count_text(n * stride) n * stride)
            }
        }
    }

    ## Lines: a place for each label
    if (!has_rows) {
        # A label has its left end at START and its middle at LEVEL, and belongs just right of its line's end.
        across(x) = plot_left + (plot_right - plot_left) * (is_log ? log(x / left) / log(right / left) : (x - left) / (right - left))
        end_x(n) = across(END_X[n])
        end_y(n) = room * (is_linear ? END_Y[n] / top : log(END_Y[n] / bottom) / log(top / bottom))
        ends_early(n) = end_x(n) < across(X_max) - 2
        half(n) = size * LINE * lines_in(NAME[n]) / 2
        extent(n) = size * (1.7 + 0.54 * smaller(letters, strlen(NAME[n])))
        array ORDER[count]
        array START[count]
        array LEVEL[count]
        do for [n = 1:count] {
            ORDER[1 + int(sum [other = 1:count] (END_Y[other] < END_Y[n] || (END_Y[other] == END_Y[n] && other < n)))] = n
            START[n] = ends_early(n) ? -WIDTH : end_x(n)
            LEVEL[n] = end_y(n)
        }

        # At the right edge, labels make way from the lowest up, and then from the highest down.
        edge = 0
        do for [place = 1:count] {
            n = ORDER[place]
            if (!ends_early(n)) { LEVEL[n] = larger(LEVEL[n], edge + half(n)); edge = LEVEL[n] + half(n) }
        }
        edge = room
        do for [place = count:1:-1] {
            n = ORDER[place]
            if (!ends_early(n)) { LEVEL[n] = smaller(LEVEL[n], edge - half(n)); edge = LEVEL[n] - half(n) }
        }

        # A line that ends early takes the nearest place, right or left, that covers no label and no other end.
        covers(n, x, y, k) = \
            (x < START[k] + extent(k) && START[k] < x + extent(n) && abs(y - LEVEL[k]) < 0.9 * (half(n) + half(k))) || \
            (x < end_x(k) && end_x(k) < x + extent(n) && abs(y - end_y(k)) < half(n))
        is_free(n, x, y) = x > plot_left && x + extent(n) < WIDTH && y > half(n) && y < room && \
            !(sum [k = 1:count] (k != n && covers(n, x, y, k)))
        do for [place = count:1:-1] {
            n = ORDER[place]
            do for [attempt = 0:(ends_early(n) ? 80 : -1)] {
                on_left = attempt > 10 && attempt % 2  # a few places on the right come first
                shift = (attempt - (on_left ? 10 : 0)) / 2
                START[n] = end_x(n) - (on_left ? extent(n) + 0.3 * size : 0)
                LEVEL[n] = end_y(n) + 0.6 * size * ((shift + 1) / 2) * (shift % 2 ? 1 : -1)
                if (is_free(n, START[n], LEVEL[n])) { break }
            }
        }
    }

    ## Lines: draw them and their labels
    if (!has_rows) {
        # A label that had to move gets its line's mark. So do all on a linear axis, where lines end close together.
        do for [n = 1:count] {
            moved = is_linear || abs(LEVEL[n] - end_y(n)) > size / 3 || START[n] < end_x(n)
            if (ends_early(n)) {
                set object rectangle from screen (START[n] + 0.6 * size) / WIDTH, (below + LEVEL[n] - half(n)) / height \
                    to screen (START[n] + extent(n) - (moved ? 0.3 : 1.3) * size) / WIDTH, (below + LEVEL[n] + half(n)) / height \
                    front fillcolor "white" fillstyle transparent solid 0.8 noborder
            }
            set label NAME[n] at screen (START[n] + size * (moved ? 1.7 : 0.6)) / WIDTH, \
                (below + LEVEL[n] + half(n) - size * LINE / 2) / height font font_of(size) front
            if (moved) {
                set label "" at screen (START[n] + 1.15 * size) / WIDTH, (below + LEVEL[n]) / height front \
                    point pointtype mark(n - 1) pointsize point_scale / 22 linecolor rgb colour(HUE[n])
            }
        }
        plot for [n = 1:count] data index n - 1 using 5:2 with lines linewidth TYPE / 7 linecolor rgb colour(HUE[n]), \
             for [n = 1:count] data index n - 1 using 5:2 with points \
                 pointtype mark(n - 1) pointsize point_scale / 16 linecolor rgb colour(HUE[n]), \
             for [n = 1:count] data index n - 1 using 5:3:(0):($4 - $3) with vectors nohead linecolor rgb colour(HUE[n])
    }
    unset output
} }
