# The table that ends a run of tests.

const COLUMN_NAMES = ("Pass", "Fail", "Error", "Broken", "Total")
const COLUMN_COLORS = (:green, :light_red, :light_red, :yellow, :cyan)

inner_sets(set::DefaultTestSet) = filter(result -> result isa DefaultTestSet, set.results)

# The passes, failures, errors and broken tests in a set and in those inside it.
function counts(set::DefaultTestSet)
    own = (set.n_passed, map(T -> count(result -> result isa T, set.results), (Fail, Error, Broken))...)
    foldl((total, inner) -> map(+, total, counts(inner)), inner_sets(set); init=own)
end

function problems(set::DefaultTestSet)
    found = Union{Fail,Error}[]
    for result in set.results
        result isa DefaultTestSet ? append!(found, problems(result)) :
        result isa Union{Fail,Error} && push!(found, result)
    end
    found
end

function duration_text(set::DefaultTestSet)
    minutes, seconds = divrem(round(set.time_end - set.time_start; digits=1), 60)
    minutes == 0 ? "$(round(seconds; digits=1))s" : "$(Int(minutes))m$(lpad(round(seconds; digits=1), 4, '0'))s"
end

# The indented name and the set for each row. Inner sets are listed if they are asked for, or something failed.
function summary_rows(set::DefaultTestSet, indent::String="")
    rows = [(indent * set.description, set)]
    if set.verbose || !isempty(problems(set))
        foreach(inner -> append!(rows, summary_rows(inner, indent * "  ")), inner_sets(set))
    end
    rows
end

with_total(numbers::Tuple) = (numbers..., sum(numbers))

function print_row(name::String, cells, widths, time::String)
    print(name, " |")
    gap = " "
    for (cell, width, color) in zip(cells, widths, COLUMN_COLORS)
        width > 0 && (printstyled(gap, lpad(cell, width); color); gap = "  ")
    end
    println(isempty(time) ? "" : "  ", time)
end

function print_test_results(set::DefaultTestSet)
    rows, title = summary_rows(set), "Test Summary:"
    name_width = max(length(title), maximum(row -> textwidth(row[1]), rows))
    widths = map((name, n) -> n == 0 && name != "Total" ? 0 : max(length(name), ndigits(n)),
                 COLUMN_NAMES, with_total(counts(set)))
    time_cell(text, shown::Bool) = shown && set.showtiming ? lpad(text, length(duration_text(set))) : ""
    print_row(rpad(title, name_width), COLUMN_NAMES, widths, time_cell("Time", true))
    for (name, inner) in rows
        numbers = counts(inner)
        cells = (map(n -> n == 0 ? "" : string(n), numbers)..., string(sum(numbers)))
        print_row(rpad(name, name_width), cells, widths, time_cell(duration_text(inner), inner.showtiming))
    end
end
