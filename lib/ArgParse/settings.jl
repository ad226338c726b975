# The table of a program's arguments.

"A mistake on the command line."
struct ArgParseError <: Exception
    text::String
end

"A mistake in the table."
struct ArgParseSettingsError <: Exception
    text::String
end

const FLAG_ACTIONS = (:store_true, :store_false, :store_const, :append_const, :count_invocations, :show_help, :show_version)
const VALUE_ACTIONS = (:store_arg, :append_arg)

Base.@kwdef struct Argument
    names::Vector{String} # with their dashes; a positional argument has none
    dest_name::String
    group::String
    action::Symbol = :store_arg
    nargs::Union{Int,Char} = 'A' # 'A' for one plain value, a count, or one of ? * + R
    arg_type::Type = Any
    default::Any = nothing
    constant::Any = nothing
    required::Bool = false
    range_tester::Any = Returns(true)
    metavar::Union{String,Vector{String}} = ""
    help::String = ""
    force_override::Bool = false
    eval_arg::Bool = false
end

is_option(argument::Argument) = startswith(argument.names[1], '-')
is_flag(argument::Argument) = argument.action in FLAG_ACTIONS || argument.action === :command

Base.@kwdef mutable struct ArgParseSettings
    prog::String = basename(PROGRAM_FILE)
    description::String = ""
    epilog::String = ""
    usage::String = ""
    version::String = "Unspecified version"
    add_help::Bool = true
    add_version::Bool = false
    autofix_names::Bool = false
    error_on_conflict::Bool = true
    commands_are_required::Bool = true
    exit_after_help::Bool = !isinteractive()
    preformatted_description::Bool = false
    preformatted_epilog::Bool = false
    suppress_warnings::Bool = false
    exc_handler::Function = default_handler
    group::String = "" # the heading for arguments that are added now; empty for the usual ones
    headings::Dict{String,String} = Dict{String,String}()
    arguments::Vector{Argument} = Argument[]
    commands::Dict{String,ArgParseSettings} = Dict{String,ArgParseSettings}()
end

ArgParseSettings(description::AbstractString; options...) = ArgParseSettings(; description, options...)

Base.getindex(settings::ArgParseSettings, command::AbstractString) = settings.commands[command]
Base.haskey(settings::ArgParseSettings, command::AbstractString) = haskey(settings.commands, command)

function default_handler(settings::ArgParseSettings, e::ArgParseError, code::Integer=1)
    println(stderr, e.text, '\n', usage_string(settings))
    isinteractive() || exit(code)
    return nothing
end

debug_handler(::ArgParseSettings, e) = throw(e)

settings_error(parts...) = throw(ArgParseSettingsError(string(parts...)))

function destination(settings::ArgParseSettings, names::Vector{String})
    name = lstrip(names[something(findfirst(startswith("--"), names), 1)], '-')
    return settings.autofix_names ? replace(name, '-' => '_') : String(name)
end

function check_argument(settings::ArgParseSettings, a::Argument)
    a.action in VALUE_ACTIONS || is_flag(a) || settings_error("invalid action: ", a.action)
    a.nargs isa Int ? a.nargs >= 0 : a.nargs in "A?*+R" || settings_error("invalid nargs: ", repr(a.nargs))
    is_option(a) || !(a.action in FLAG_ACTIONS) || settings_error("a positional argument cannot have the action ", a.action)
    is_single = a.action === :store_arg && a.nargs in ('A', '?')
    !is_single || a.default === nothing || a.default isa a.arg_type ||
        settings_error("typecheck failed: the default of ", a.names[1], " is a ", typeof(a.default), ", not a ", a.arg_type)
    conflicts(other) = !isdisjoint(other.names, a.names)
    any(conflicts, settings.arguments) && settings.error_on_conflict && !a.force_override &&
        settings_error("duplicate argument name: ", a.names[1])
    filter!(!conflicts, settings.arguments)
end

function add_argument!(settings::ArgParseSettings, written; action=nothing, nargs='A', group=nothing, options...)
    names = String[(written isa AbstractString ? (written,) : written)...]
    settings.autofix_names && (names = [startswith(name, '-') ? replace(name, '_' => '-') : name for name in names])
    unknown = setdiff(keys(options), fieldnames(Argument))
    isempty(unknown) || settings_error("unknown setting `", first(unknown), "` for argument ", names[1])
    argument = Argument(; names, dest_name=destination(settings, names), action=Symbol(something(action, nargs == 0 ? :store_true : :store_arg)),
                        nargs=nargs isa Union{Int,Char} ? nargs : only(string(nargs)),
                        group=group === nothing ? settings.group : settings.headings[string(group)], options...)
    check_argument(settings, argument)
    push!(settings.arguments, argument)
    if argument.action === :command
        settings.commands[argument.dest_name] = ArgParseSettings(; prog=settings.prog * " " * names[1], settings.exc_handler,
                                                                 settings.autofix_names, settings.exit_after_help)
    end
    return settings
end

"`add_arg_table!(settings, names, Dict(:help => ...), more_names, ...)`"
function add_arg_table!(settings::ArgParseSettings, table...)
    for (i, entry) in enumerate(table)
        entry isa AbstractDict && continue
        options = i < length(table) && table[i+1] isa AbstractDict ? table[i+1] : ()
        add_argument!(settings, entry; options...)
    end
    return settings
end

function table_calls!(calls::Vector{Any}, settings::Symbol, entry)
    if isexpr(entry, :block)
        foreach(line -> table_calls!(calls, settings, line), entry.args)
    elseif isexpr(entry, :macrocall, 4) && entry.args[1] == GlobalRef(Core, Symbol("@doc"))
        # The parser takes a lone name for the docstring of its first setting.
        table_calls!(calls, settings, Expr(:block, entry.args[3:4]...))
    elseif isexpr(entry, (:(=), :kw, :(:=))) || (isexpr(entry, :call, 3) && entry.args[1] === :(=>))
        isempty(calls) && settings_error("the table must begin with an argument's name")
        push!(calls[end].args, Expr(:kw, entry.args[end-1], entry.args[end]))
    elseif !(entry isa LineNumberNode)
        push!(calls, :($add_argument!($settings, $entry)))
    end
    return calls
end

"""
    @add_arg_table! settings begin
        "--size", "-n"
            arg_type = Int
            default = 64
            help = "points along each side"
        "output"
            required = true
    end
"""
macro add_arg_table!(settings, table...)
    name = gensym()
    return esc(Expr(:let, :($name = $settings), Expr(:block, table_calls!(Any[], name, Expr(:block, table...))..., name)))
end

"List the arguments that are added from now on under a heading of their own."
function add_arg_group!(settings::ArgParseSettings, heading::AbstractString, name=heading, is_default::Bool=true)
    settings.headings[string(name)] = heading
    is_default && (settings.group = heading)
    return settings
end

set_default_arg_group!(settings::ArgParseSettings, name="") = (settings.group = get(settings.headings, string(name), ""); settings)

"Add the arguments and commands of `other`."
function import_settings!(settings::ArgParseSettings, other::ArgParseSettings; args_only::Bool=true)
    args_only || throw(ArgumentError("Kiln's ArgParse imports only the arguments"))
    for argument in other.arguments
        check_argument(settings, argument)
        push!(settings.arguments, argument)
    end
    merge!(settings.headings, other.headings), merge!(settings.commands, other.commands)
    return settings
end

const var"@add_arg_table" = var"@add_arg_table!"
const add_arg_table = add_arg_table!
const add_arg_group = add_arg_group!
