# The words of a command literal, quoted and interpolated as in a POSIX shell.

const SHELL_OPERATORS = "#{}()[]<>|&*?~;"

# Splits `text` into words. Each is a list of strings and of the expressions after `$`.
function shell_parse(text::String; interpolate::Bool=true, special::AbstractString="")
    words, word, quotation, i = Vector{Any}[], Any[], nothing, 1
    while i <= ncodeunits(text)
        c, i = iterate(text, i)
        if c == quotation || (quotation === nothing && c in "'\"")
            quotation = quotation === nothing ? c : nothing
            push!(word, "")
        elseif quotation == '\''
            push!(word, string(c))
        elseif c == '$' && interpolate
            (i > ncodeunits(text) || isspace(text[i])) &&
                error("\$ must be followed by what to interpolate in a command")
            ex, i = Meta.parseatom(text, i)
            push!(word, esc(ex))
        elseif c == '\\'
            i = shell_backslash!(word, text, i, quotation !== nothing)
        elseif quotation === nothing && isspace(c)
            isempty(word) || push!(words, word)
            word = Any[]
        else
            quotation === nothing && c in special &&
                error("parsing command `$text`: special characters \"$special\" must be quoted in commands")
            push!(word, string(c))
        end
    end
    quotation === nothing || error("unterminated $(quotation == '"' ? "double" : "single") quote")
    isempty(word) ? words : push!(words, word)
end

# Reads what follows a backslash, from index `i`, and gives the index after it.
function shell_backslash!(word::Vector{Any}, text::String, i::Int, is_quoted::Bool)
    i > ncodeunits(text) && error("dangling backslash")
    c, next = iterate(text, i)
    c == '\n' && return something(findnext(!in(" \t"), text, next), ncodeunits(text) + 1)
    push!(word, is_quoted && !(c in "\"\$\\") ? '\\' * c : string(c))
    next
end

shell_split(text::AbstractString) = String[join(word) for word in shell_parse(String(text); interpolate=false)]

argument_texts(x::AbstractString) = String[x]
argument_texts(cmd::Cmd) = cmd.exec
argument_texts(::Nothing) = throw(ArgumentError("`nothing` can not be interpolated into commands (`Cmd`)"))
argument_texts(x) = applicable(iterate, x) ? String[string(item) for item in x] : String[string(x)]

# A collection in a word gives one argument for each of its items.
function expand_word(parts::Tuple)
    foldl(parts; init=[""]) do starts, part
        String[start * text for start in starts for text in argument_texts(part)]
    end
end

function cmd_gen(words::Tuple)
    exec = String[argument for word in words for argument in expand_word(word)]
    leader = isempty(words) ? nothing : words[1]
    leader isa Tuple{Cmd} ? Cmd(exec, leader[1].ignorestatus, leader[1].env, leader[1].dir) : Cmd(exec)
end

macro cmd(text)
    words = shell_parse(text; special=SHELL_OPERATORS)
    :(cmd_gen($(Expr(:tuple, (Expr(:tuple, word...) for word in words)...))))
end

# The parser looks for it in Core.
Core.eval(Core, :(const var"@cmd" = $(var"@cmd")))

function quote_word(word::AbstractString)
    isempty(word) && return "''"
    any(c -> isspace(c) || c in "'\"\$\\" || c in SHELL_OPERATORS, word) || return word
    '\'' in word ? '"' * escape_quoted(word) * '"' : '\'' * word * '\''
end

escape_quoted(word::AbstractString) = replace(word, in("\"\$\\") => c -> '\\' * c)

shell_escape(cmd::Cmd) = shell_escape(cmd.exec...)
shell_escape(words::AbstractString...) = join(map(quote_word, words), ' ')
