# What `?name` shows.

const LISTED_METHODS = 12

const GENERAL_HELP = """
    ?name      show a docstring, such as ?CuArray after `using CUDA`
    ;command   run a shell command
    ans        the last value; end an input with ; to hide its value
    Tab        complete a name, a field, a path or a symbol such as \\alpha
    Ctrl-R     search the history
    Ctrl-C     interrupt, and keep the workspace
    Ctrl-D     leave
    """

function show_help(subject::AbstractString)
    isempty(subject) && return print(GENERAL_HELP)
    subject in KEYWORDS && return println("`", subject, "` is a keyword of Julia's.")
    names = Symbol.(all(Base.is_id_char, filter(!in(".@"), subject)) ? split(subject, '.') : [subject])
    mod = foldl(getglobal, names[1:end-1]; init=Main)::Module
    docs = Base.documentation(mod, names[end])
    text = sprint(show, docs)
    print(isempty(docs.texts) || occursin("```", text) ? text : refill(text, displaysize(stdout)[2]))
    isempty(docs.texts) && summarise(mod, names[end])
end

# Breaks the lines of plain paragraphs anew if any is too wide. Code, lists and tables keep theirs.
function refill(text::String, width::Int)
    paragraphs = map(split(rstrip(text), "\n\n")) do paragraph
        is_kept = occursin(r"^(\s|[-*|] |\d+\. )"m, paragraph) || maximum(textwidth, split(paragraph, '\n')) <= width
        is_kept ? paragraph : fill_lines(split(paragraph), width)
    end
    return join(paragraphs, "\n\n") * "\n"
end

function fill_lines(words::Vector, width::Int)
    lines = String[words[1]]
    for word in words[2:end]
        textwidth(lines[end]) + 1 + textwidth(word) <= width ? (lines[end] *= " " * word) : push!(lines, word)
    end
    return join(lines, '\n')
end

function summarise(mod::Module, name::Symbol)
    isdefined(mod, name) || return println("`", name, "` is not defined.")
    value = getglobal(mod, name)
    value isa Union{Function,Type} || return println("`", name, "` is of type `", typeof(value), "`.")
    count = length(methods(value))
    count <= LISTED_METHODS ? display(methods(value)) : println("It has ", count, " methods, which `methods(", name, ")` lists.")
end
