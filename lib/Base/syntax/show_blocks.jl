# Syntax trees as source text: the forms that start with a keyword.

statements_of(body) = isexpr(body, (:block, :quote)) ? body.args : Any[body]

# Everything of a form but its `end`.
function write_block(w::CodeWriter, keyword, body, header=())
    emit(w, keyword)
    isempty(header) || write_enclosed(w, ' ', header, ", ", "")
    for statement in statements_of(body)
        emit(w, '\n', ' '^(w.indent + 4))
        write_code(indented(w), statement, -1)
    end
    return emit(w, '\n', ' '^max(w.indent, 0))
end

function write_if(w::CodeWriter, ex::Expr)
    condition = ex.args[1]
    if ex.head === :elseif && isexpr(condition, :block)
        emit(w, "elseif ")
        write_list(w, condition.args, ' ')
        write_block(w, "", ex.args[2])
    else
        write_block(w, ex.head, ex.args[2], (condition,))
    end
    length(ex.args) == 2 && return emit(w, "end")
    otherwise = ex.args[3]
    isexpr(otherwise, :elseif) && 2 <= length(otherwise.args) <= 3 && return write_if(w, otherwise)
    return write_block(w, "else", otherwise) && emit(w, "end")
end

function write_try(w::CodeWriter, args::Vector{Any})
    write_block(w, "try", args[1])
    isexpr(args[3], :block) && write_block(w, "catch", args[3], args[2] === false ? () : (args[2],))
    length(args) == 5 && isexpr(args[5], :block) && write_block(w, "else", args[5])
    length(args) >= 4 && isexpr(args[4], :block) && write_block(w, "finally", args[4])
    return emit(w, "end")
end

function write_do(w::CodeWriter, call, lambda)
    isexpr(lambda, :->, 2) && isexpr(lambda.args[1], :tuple) || return false
    write_code(w, call, 0)
    parameters = lambda.args[1].args
    return write_block(w, " do", lambda.args[2], parameters) && emit(w, "end")
end

function write_path(w::CodeWriter, path)
    if isexpr(path, :as, 2)
        return write_path(w, path.args[1]) && emit(w, " as ") && write_macro_name(w, path.args[2])
    elseif isexpr(path, :(:)) && !isempty(path.args)
        return write_path(w, path.args[1]) && emit(w, ": ") && write_paths(w, path.args[2:end])
    end
    isexpr(path, :.) || return write_macro_name(w, path)
    for (i, name) in enumerate(path.args)
        i > 1 && path.args[i-1] !== :. && emit(w, name isa Symbol && isoperator(name) ? ".:" : ".")
        name === :. ? emit(w, '.') : write_macro_name(w, name)
    end
    return true
end

function write_paths(w::CodeWriter, paths)
    for (i, path) in enumerate(paths)
        i > 1 && emit(w, ", ")
        write_path(w, path)
    end
    return true
end

# Inside an index `begin` is a name, so a block goes in parentheses.
function write_begin(w::CodeWriter, ex::Expr)
    w.in_index || return write_block(w, "begin", ex) && emit(w, "end")
    separator = any(arg -> arg isa LineNumberNode, ex.args) ? '\n' * ' '^(w.indent + 4) : "; "
    return write_enclosed(w, '(', ex.args, separator, length(ex.args) == 1 ? ";)" : isempty(ex.args) ? ";;)" : ")")
end

function write_type_declaration(w::CodeWriter, head::Symbol, args::Vector{Any})
    head === :abstract && length(args) == 1 && return write_enclosed(w, "abstract type ", args, ' ', " end")
    head === :primitive && length(args) == 2 && return write_enclosed(w, "primitive type ", args, ' ', " end")
    (head === :struct || head === :module) && length(args) == 3 && args[1] isa Bool || return false
    keyword = head === :struct ? (args[1] ? "mutable struct" : "struct") : args[1] ? "module" : "baremodule"
    head === :struct && return write_block(w, keyword, args[3], (args[2],)) && emit(w, "end")
    return write_block(indented(w, -4), keyword, args[3], (args[2],)) && emit(w, ' '^min(w.indent, 4), "end")
end

function write_keyword_form(w::CodeWriter, ex::Expr)
    head, args, count = ex.head, ex.args, length(ex.args)
    head === :block && return write_begin(w, ex)
    (head === :if || head === :elseif) && return 2 <= count <= 3 && write_if(w, ex)
    head === :try && return 3 <= count <= 5 && write_try(w, args)
    head === :do && return count == 2 && write_do(w, args...)
    (head === :break || head === :continue) && return count == 0 && emit(w, head)
    head === :return && count == 1 && args[1] === nothing && return emit(w, head)
    head in (:return, :const, :local, :global) && return emit(w, head) && (count == 0 || emit(w, ' ') && write_list(w, args, ", "))
    head in (:import, :using, :export, :public) && return emit(w, head, ' ') && write_paths(w, args)
    (head === :function || head === :macro) && count == 1 && return emit(w, head, ' ', args[1], " end")
    if head === :function && count == 2 && isexpr(args[1], :call) && operator_precedence(args[1].args[1]) > 0
        emit(w, "function ", args[1].args[1])
        write_arguments(w, '(', args[1].args[2:end], ')', true)
        return write_block(w, "", args[2]) && emit(w, "end")
    elseif head in (:for, :while, :let, :function, :macro) && count == 2
        header = head === :for || head === :let ? statements_of(args[1]) : (args[1],)
        return write_block(w, head, args[2], header) && emit(w, "end")
    end
    return write_type_declaration(w, head, args)
end
