"What the `kiln` command's REPL asks of the language: running an input, help, and completion."
module REPL

include("symbols.jl")
include("completion.jl")
include("help.jl")

const PROMPTS = ("julia> ", "kiln> ")

input_count::Int = 0

has_prompt(line::AbstractString) = any(prompt -> startswith(lstrip(line), prompt), PROMPTS)
without_prompt(line::AbstractString) = has_prompt(line) ? split(line, "> "; limit=2)[2] : line

is_unfinished(ex) = Meta.isexpr(ex, :incomplete) || (Meta.isexpr(ex, :toplevel) && any(is_unfinished, ex.args))

function is_complete(input::AbstractString)
    inputs = separate_inputs(input)
    isempty(inputs) || startswith(lstrip(inputs[end]), ('?', ';', ']')) || is_complete_code(inputs[end])
end

is_complete_code(code::AbstractString) = !is_unfinished(Meta.parseall(code))

# A pasted session has an input after each prompt, which runs until it is complete. The rest is old output.
function separate_inputs(text::AbstractString)
    has_prompt(text) || return String[text]
    inputs = String[]
    is_open = false
    for line in split(text, '\n')
        if has_prompt(line)
            push!(inputs, without_prompt(line))
        elseif is_open
            inputs[end] *= "\n" * line
        else
            continue
        end
        is_open = !is_complete_code(inputs[end])
    end
    return inputs
end

function run_input(text::String)
    for input in strip.(separate_inputs(text))
        if startswith(input, '?')
            show_help(strip(input[2:end]))
        elseif startswith(input, ';')
            run(ignorestatus(Cmd(["sh", "-c", String(input[2:end])])))
        elseif startswith(input, ']')
            println("Kiln installs no packages. `using ` and Tab lists those that it has.")
        elseif !isempty(input)
            run_code(input)
        end
    end
end

# In the REPL, a loop's assignment to an existing global means that global.
function softscope(ex)
    ex isa Expr || return ex
    ex.head === :toplevel && return Expr(:toplevel, map(softscope, ex.args)...)
    ex.head in (:module, :using, :import, :export, :public, :global, :const) && return ex
    return Expr(:block, Expr(:softscope, true), ex)
end

function run_code(code::AbstractString)
    global input_count += 1
    statements = Meta.parseall(code; filename="REPL[$input_count]")
    for statement in statements.args
        Meta.isexpr(statement, (:error, :incomplete)) && throw(statement.args[1])
    end
    value = Core.eval(Main, softscope(statements))
    setglobal!(Base.MainInclude, :ans, value)
    value === nothing || ends_with_semicolon(code) || invokelatest(display, value)
    return nothing
end

# A comment may follow it. Whether a `#` starts one is the parser's to say: cutting it off must leave complete code.
function ends_with_semicolon(code::AbstractString)
    endswith(code, ';') && !occursin('#', last(split(code, '\n'))) && return true
    return any(eachmatch(r";\s*(?=#[^\n]*\z|\z)", code)) do found
        is_complete_code(code[1:found.offset]) && !is_complete_code(code[1:found.offset] * "(")
    end
end

# Without a place to keep it, the history lasts for this run only.
function history_file()
    path = get(ENV, "KILN_HISTORY") do
        joinpath(get(() -> joinpath(homedir(), ".local", "state"), ENV, "XDG_STATE_HOME"), "kiln", "history")
    end
    try
        mkpath(dirname(abspath(path)))
    catch e
        println(stderr, "kiln: the history will not be saved: ", sprint(showerror, e))
    end
    return path
end

end
