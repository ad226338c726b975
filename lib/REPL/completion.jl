# Completing names, fields, paths and `\alpha`.

is_name_char(c::Char) = Base.is_id_char(c) || c == '@'

# The longest ending of `text` whose characters all pass `test`.
function ending(test, text::AbstractString)
    before = findlast(!test, text)
    return before === nothing ? String(text) : String(text[nextind(text, before):end])
end

const KEYWORDS = split("abstract baremodule begin break catch const continue else elseif end export false finally for " *
                       "function global import let local macro module mutable primitive quote return struct true try " *
                       "using while")

# Completion runs no code: it follows only globals and stored fields.
function value_at(path)
    value = Main
    for name in Symbol.(path)
        isdefined(value, name) || return nothing
        value = value isa Module ? getglobal(value, name) : getfield(value, name)
    end
    return value
end

function names_after(path, context::AbstractString)
    isempty(path) && occursin(r"^\s*(using|import)\s[^:]*$", context) && return Base.bundled_packages()
    isempty(path) && return [String.(names(Main; all=true, imported=true, usings=true)); KEYWORDS]
    value = value_at(path)
    found = value isa Module ? names(value; all=true, imported=true) : fieldnames(typeof(value))
    return String[String(name) for name in found if name isa Symbol]
end

function common_start(words)
    count = findfirst(!allequal, collect(zip(words...)))
    return first(words[1], count === nothing ? minimum(length, words) : count - 1)
end

function in_columns(words)
    width = maximum(textwidth, words) + 2
    per_row = max(1, (displaysize(stdout)[2] - 1) ÷ width)
    return join((rstrip(join(rpad.(row, width))) for row in Iterators.partition(words, per_row)), '\n')
end

function choose_among(start::String, candidates)
    words = sort!(unique(String[word for word in candidates if startswith(word, start) && !occursin('#', word)]))
    isempty(words) && return ""
    shared = common_start(words)
    choices = length(words) > 1 && shared == start ? "\n" * in_columns(words) : ""
    return string(length(start), ' ', shared, choices)
end

function complete_path(path::AbstractString)
    folder = joinpath(".", expanduser(dirname(path)))
    entries = isdir(folder) ? readdir(folder) : String[]
    return choose_among(String(basename(path)), [isdir(joinpath(folder, entry)) ? entry * "/" : entry for entry in entries])
end

# For the editor: how many characters to erase, a space, their replacement, and the choices on further lines.
function complete(text::String)
    command = match(r"\\[\w^+=()-]*$", text)
    if command !== nothing
        name = String(command.match)
        return haskey(LATEX_SYMBOLS, name) ? string(length(name), ' ', LATEX_SYMBOLS[name]) :
               choose_among(name, keys(LATEX_SYMBOLS))
    end
    open_string = match(r"^(?:[^\"]|\"[^\"]*\")*\"([^\"$]*)\z", text)
    open_string === nothing || return complete_path(open_string[1])
    parts = split(lstrip(ending(c -> is_name_char(c) || c == '.', text), '!'), '.')
    return choose_among(String(parts[end]), names_after(parts[1:end-1], last(split(text, '\n'))))
end
