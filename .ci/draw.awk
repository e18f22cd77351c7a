# Turns lines with a terminal's colour codes into an SVG.
BEGIN { split("#6e7681 #ff7b72 #7ee787 #e3b341 #79c0ff #d2a8ff #56d4dd #e6edf3", palette) }

function apply(code) {
    if (code == 0) bold = faint = marked = colour = 0
    else if (code == 1) bold = 1
    else if (code == 2) faint = 1
    else if (code == 4 || code == 7) marked = 1
    else if (code == 39) colour = 0
    else if (code >= 30 && code <= 37) colour = code - 29
}

function span(text) {
    if (text == "") return ""
    gsub(/&/, "\\&amp;", text)
    gsub(/</, "\\&lt;", text)
    return "<tspan" (colour ? " fill=\"" palette[colour] "\"" : "") (bold ? " font-weight=\"bold\"" : "") \
        (faint ? " fill-opacity=\"0.6\"" : "") (marked ? " text-decoration=\"underline\"" : "") ">" text "</tspan>"
}

{
    rest = $0
    line = ""
    while (match(rest, /\033\[[0-9;]*m/)) {
        line = line span(substr(rest, 1, RSTART - 1))
        count = split(substr(rest, RSTART + 2, RLENGTH - 3), codes, ";")
        rest = substr(rest, RSTART + RLENGTH)
        for (i = 1; i <= count; i++) apply(codes[i] + 0)
    }
    body = body "<text x=\"16\" y=\"" (NR * 19 + 10) "\" xml:space=\"preserve\">" line span(rest) "</text>\n"
}

END {
    printf "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 810 %d\" ", NR * 19 + 26
    print "font-family=\"DejaVu Sans Mono, Menlo, monospace\" font-size=\"14\" fill=\"#e6edf3\">"
    printf "<rect width=\"100%%\" height=\"100%%\" rx=\"8\" fill=\"#0d1117\"/>\n%s</svg>\n", body
}
