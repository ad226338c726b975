# Reading a command line.

usage_error(parts...) = throw(ArgParseError(string(parts...)))

"Turns a word into an argument's value. Add a method for a type of your own."
parse_item(::Type{T}, word::AbstractString) where {T} = T <: Number ? parse(T, word) : T(word)
parse_item(::Type{Any}, word::AbstractString) = String(word)
parse_item(::Type{AbstractString}, word::AbstractString) = String(word)
parse_item(::Type{T}, word::AbstractString) where {T<:Union{Integer,Real,AbstractFloat}} =
    isconcretetype(T) ? parse(T, word) : T === AbstractFloat ? parse(Float64, word) : @something(tryparse(Int, word), parse(Float64, word))::T

function item_value(argument::Argument, word::AbstractString)
    value = try
        argument.eval_arg ? convert(argument.arg_type, Core.eval(Main, Meta.parse(word))) : parse_item(argument.arg_type, word)
    catch
        usage_error("invalid argument: ", word, " (conversion to type ", argument.arg_type, " failed)")
    end
    argument.range_tester(value) || usage_error("out of range input for ", argument.names[1], ": ", word)
    return value
end

function initial_value(a::Argument)
    a.action in (:store_true, :store_false) && return a.action === :store_false
    a.default === nothing || return deepcopy(a.default)
    a.action === :count_invocations && return 0
    is_list = !is_flag(a) && !(a.nargs in ('A', '?'))
    a.action in (:append_arg, :append_const) && return is_list ? Vector{a.arg_type}[] : a.arg_type[]
    return is_list ? a.arg_type[] : nothing
end

looks_like_option(word::AbstractString) = length(word) > 1 && startswith(word, '-') && tryparse(Float64, word) === nothing

mutable struct Reader
    const settings::ArgParseSettings
    const words::Vector{String}
    const values::Dict{String,Any}
    const seen::Set{String}
    const positionals::Vector{Argument} # that are still to come
    options_ended::Bool
end

has_value(r::Reader) = !isempty(r.words) && (r.options_ended || !looks_like_option(r.words[1]))

# `attached` is the value in `--name=value` or `-nvalue`, or `nothing`.
function read_values(r::Reader, a::Argument, attached)
    least, most = a.nargs isa Int ? (a.nargs, a.nargs) : a.nargs == 'A' ? (1, 1) : a.nargs == '?' ? (0, 1) : (a.nargs == '+', typemax(Int))
    words = attached === nothing ? String[] : String[attached]
    while length(words) < most && (a.nargs == 'R' ? !isempty(r.words) : has_value(r))
        push!(words, popfirst!(r.words))
    end
    length(words) >= least || usage_error(is_option(a) ? "option " : "argument ", a.names[1], " requires ", least == 1 ? "an argument" : "$least arguments")
    a.nargs in ('A', '?') && return isempty(words) ? a.constant : item_value(a, words[1])
    return a.arg_type[item_value(a, word) for word in words]
end

# Thrown to stop reading, once help has been shown.
struct Shown <: Exception end

function show_and_stop(settings::ArgParseSettings, action::Symbol)
    action === :show_help ? show_help(stdout, settings) : println(settings.version)
    settings.exit_after_help ? exit(0) : throw(Shown())
end

function perform(r::Reader, a::Argument, attached=nothing)
    values, key, action = r.values, a.dest_name, a.action
    is_flag(a) && attached !== nothing && usage_error("option ", a.names[1], " takes no arguments")
    push!(r.seen, key)
    if action in (:show_help, :show_version)
        show_and_stop(r.settings, action)
    elseif action === :command
        values["%COMMAND%"], values[key] = key, read_all(r.settings[key], splice!(r.words, eachindex(r.words)))
    elseif action in (:append_arg, :append_const)
        push!(values[key], action === :append_arg ? read_values(r, a, attached) : a.constant)
    elseif action === :count_invocations
        values[key] += 1
    else
        values[key] = action === :store_arg ? read_values(r, a, attached) : action === :store_const ? a.constant : action === :store_true
    end
end

# A long name may be cut short, as long as only one fits.
function find_option(settings::ArgParseSettings, name::AbstractString)
    options = all_arguments(settings)
    found = filter(a -> name in a.names, options)
    isempty(found) && startswith(name, "--") && (found = filter(a -> any(startswith(name), a.names), options))
    isempty(found) && usage_error("unrecognized option ", name)
    length(found) == 1 || usage_error("long option ", name, " is ambiguous")
    return found[1]
end

function read_option(r::Reader, word::String)
    if startswith(word, "--")
        name, attached... = split(word, '='; limit=2)
        return perform(r, find_option(r.settings, name), get(attached, 1, nothing))
    end
    option, rest = find_option(r.settings, first(word, 2)), chop(word; head=2, tail=0)
    is_cluster = is_flag(option) && !isempty(rest)
    is_cluster && pushfirst!(r.words, "-" * rest)
    perform(r, option, is_cluster || isempty(rest) ? nothing : chopprefix(rest, "="))
end

function read_positional(r::Reader)
    isempty(r.positionals) || return perform(r, popfirst!(r.positionals))
    word = popfirst!(r.words)
    at = findfirst(a -> a.action === :command && word in a.names, r.settings.arguments)
    at === nothing && usage_error(isempty(r.settings.commands) ? "too many arguments" : "unknown command: $word")
    perform(r, r.settings.arguments[at])
end

function check_complete(r::Reader)
    for a in r.settings.arguments
        a.required && !(a.dest_name in r.seen) &&
            usage_error("required ", is_option(a) ? "option " : "argument ", a.names[1], " was not provided")
    end
    r.settings.commands_are_required && get(r.values, "%COMMAND%", "") === nothing && usage_error("no command given")
end

function read_all(settings::ArgParseSettings, words::Vector{String})
    stored = filter(a -> !(a.action in (:command, :show_help, :show_version)), settings.arguments)
    r = Reader(settings, words, Dict(a.dest_name => initial_value(a) for a in stored), Set(), filter(!is_option, stored), false)
    isempty(settings.commands) || (r.values["%COMMAND%"] = nothing)
    while !isempty(words)
        if has_value(r)
            read_positional(r)
        else
            word = popfirst!(words)
            word == "--" ? (r.options_ended = true) : read_option(r, word)
        end
    end
    check_complete(r)
    return r.values
end

function with_symbols(values::Dict{String,Any})
    command = get(values, "%COMMAND%", nothing)
    entry(key, value) = key == "%COMMAND%" ? :_COMMAND_ => (command === nothing ? nothing : Symbol(command)) :
                        Symbol(key) => (key == command ? with_symbols(value) : value)
    return Dict{Symbol,Any}(entry(key, value) for (key, value) in values)
end

"""
    parse_args([words=ARGS,] settings; as_symbols=false)

A dictionary of the arguments' values. A mistake goes to `settings.exc_handler`, which prints it and exits.
"""
function parse_args(words::AbstractVector, settings::ArgParseSettings; as_symbols::Bool=false)
    try
        values = read_all(settings, collect(String, words))
        return as_symbols ? with_symbols(values) : values
    catch e
        e isa Shown && return nothing
        e isa ArgParseError ? settings.exc_handler(settings, e) : rethrow()
    end
end

parse_args(settings::ArgParseSettings; options...) = parse_args(ARGS, settings; options...)
