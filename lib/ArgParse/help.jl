# The usage line and the text of --help.

const HELP_WIDTH, MOST_INDENT = 70, 24

function all_arguments(settings::ArgParseSettings)
    arguments = copy(settings.arguments)
    function add_builtin(names, action, help)
        free = filter(name -> !any(a -> name in a.names, arguments), names)
        isempty(free) || push!(arguments, Argument(; names=free, dest_name=String(action), group="", action, help))
    end
    settings.add_version && add_builtin(["--version"], :show_version, "show version information and exit")
    settings.add_help && add_builtin(["--help", "-h"], :show_help, "show this help message and exit")
    return arguments
end

function placeholder(a::Argument)
    a.metavar isa Vector && return join(a.metavar, ' ')
    name = !isempty(a.metavar) ? a.metavar : is_option(a) ? uppercase(a.dest_name) : a.names[1]
    a.nargs isa Int && return join(fill(name, a.nargs), ' ')
    return a.nargs == 'A' ? name : a.nargs == '?' ? "[$name]" : a.nargs == '+' ? "$name [$name...]" : "[$name...]"
end

spellings(a::Argument) = sort(a.names; by=startswith("--"))
with_placeholder(a::Argument, names::String) = is_flag(a) ? names : is_option(a) ? "$names $(placeholder(a))" : placeholder(a)

function usage_item(a::Argument)
    text = with_placeholder(a, spellings(a)[1])
    return a.required || startswith(text, '[') ? text : "[$text]"
end

# Lines of at most HELP_WIDTH, the first after `start` and the others indented.
function wrapped(start::String, words, indent::Int)
    lines = [start]
    for word in words
        is_fresh = isempty(lines[end]) || endswith(lines[end], ' ')
        if is_fresh || textwidth(lines[end]) + 1 + textwidth(word) <= HELP_WIDTH
            lines[end] *= is_fresh ? word : " " * word
        else
            push!(lines, " "^indent * word)
        end
    end
    return rstrip(join(lines, '\n'))
end

function usage_string(settings::ArgParseSettings)
    isempty(settings.usage) || return settings.usage
    arguments = all_arguments(settings)
    commands = [a.names[1] for a in arguments if a.action === :command]
    items = map(usage_item, sort!(filter(a -> a.action !== :command, arguments); by=!is_option))
    isempty(commands) || push!(items, "{" * join(commands, '|') * "}")
    start = "usage: " * (isempty(settings.prog) ? "<PROGRAM>" : settings.prog) * " "
    return wrapped(start, items, min(textwidth(start), MOST_INDENT))
end

function help_text(a::Argument)
    notes = String[]
    is_flag(a) || a.arg_type === Any || a.arg_type <: AbstractString || push!(notes, "type: $(a.arg_type)")
    is_flag(a) || a.default === nothing || push!(notes, "default: $(repr(a.default))")
    return isempty(notes) ? a.help : "$(a.help) ($(join(notes, ", ")))"
end

heading(a::Argument) =
    !isempty(a.group) ? a.group : a.action === :command ? "commands" : is_option(a) ? "optional arguments" : "positional arguments"

function show_paragraph(io::IO, text::String, is_preformatted::Bool)
    isempty(text) || println(io, is_preformatted ? text : join((wrapped("", split(line), 0) for line in split(text, '\n')), '\n'), '\n')
end

function show_help(io::IO, settings::ArgParseSettings)
    arguments = all_arguments(settings)
    label(a) = "  " * with_placeholder(a, join(spellings(a), ", ")) * "  "
    indent = min(maximum(textwidth ∘ label, arguments; init=0), MOST_INDENT)
    println(io, usage_string(settings), '\n')
    show_paragraph(io, settings.description, settings.preformatted_description)
    for title in unique(["commands"; "positional arguments"; "optional arguments"; map(heading, arguments)])
        listed = filter(a -> heading(a) == title, arguments)
        isempty(listed) && continue
        println(io, title, ':')
        for a in listed
            is_long = textwidth(label(a)) > indent
            is_long && println(io, rstrip(label(a)))
            println(io, wrapped(rpad(is_long ? "" : label(a), indent), split(help_text(a)), indent))
        end
        println(io)
    end
    show_paragraph(io, settings.epilog, settings.preformatted_epilog)
end

show_help(settings::ArgParseSettings) = show_help(stdout, settings)
