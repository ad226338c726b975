# Syntax trees as source text: leaves, lists, calls and quotes.
#
# Each form's printer returns `false` if the tree has a shape that no source text gives. The tree is then
# shown as the call to `Expr` that builds it.

struct CodeWriter
    io::IO
    indent::Int
    is_literal::Bool  # the text must read back as this very tree, as `show` promises
    in_index::Bool    # `begin` and `end` are names
end

CodeWriter(io::IO, is_literal::Bool) = CodeWriter(io, 0, is_literal, false)
indented(w::CodeWriter, by::Int=4) = CodeWriter(w.io, w.indent + by, w.is_literal, w.in_index)
inside_index(w::CodeWriter) = CodeWriter(w.io, w.indent, w.is_literal, true)
inside_quote(w::CodeWriter) = CodeWriter(w.io, w.indent, w.is_literal, false)
emit(w::CodeWriter, parts...) = (print(w.io, parts...); true)

const SyntaxNode = Union{Expr,QuoteNode,LineNumberNode,GlobalRef}

show_unquoted(io::IO, ex, indent::Int=0, precedence::Int=0) = (write_code(indented(CodeWriter(io, true), indent), ex, precedence); nothing)
print(io::IO, ex::SyntaxNode) = (write_code(CodeWriter(io, false), ex, -1); nothing)
show(io::IO, ex::SyntaxNode) = (write_quoted(CodeWriter(io, true), ex); nothing)

function write_quoted(w::CodeWriter, ex)
    if ex isa Symbol
        show(w.io, ex)
    elseif isexpr(ex, :block)
        write_block(w, "quote", ex)
        emit(w, "end")
    else
        emit(w, ":(")
        write_code(indented(w, 2), ex, -1)
        emit(w, ')')
    end
    return true
end

function is_plain_name(name::Symbol)
    isidentifier(name) && return !(name in KEYWORDS)
    return isoperator(name) && !is_syntactic_operator(name) && !(name in (:(::), :$, Symbol("'")))
end

function write_name(w::CodeWriter, name::Symbol)
    is_plain = is_plain_name(name) || name === :end || (w.in_index && name === :begin)
    return is_plain ? emit(w, name) : emit(w, "var\"", escape_raw_string(String(name)), '"')
end

function write_macro_name(w::CodeWriter, name)
    if name isa Symbol && startswith(String(name), '@')
        return emit(w, '@') && write_name(w, Symbol(SubString(String(name), 2)))
    elseif name isa GlobalRef
        return emit(w, name.mod, '.') && write_macro_name(w, name.name)
    elseif isexpr(name, :., 2) && name.args[2] isa QuoteNode
        write_code(w, name.args[1], 0)
        return emit(w, '.') && write_macro_name(w, name.args[2].value)
    end
    return write_code(w, name, 0)
end

# `precedence` is that of the operator around the tree: 0 in a list, and -1 for a statement.
write_code(w::CodeWriter, value, ::Int) = (show(w.io, value); true)
write_code(w::CodeWriter, name::Symbol, ::Int) = write_name(w, name)

function write_code(w::CodeWriter, line::LineNumberNode, ::Int)
    return line.file === nothing ? emit(w, "#= line ", line.line, " =#") : emit(w, "#= ", line.file, ':', line.line, " =#")
end

function write_code(w::CodeWriter, ref::GlobalRef, ::Int)
    emit(w, ref.mod, '.')
    isidentifier(ref.name) || isoperator(ref.name) || return write_macro_name(w, ref.name)
    return isidentifier(ref.name) ? emit(w, ref.name) : emit(w, repr(ref.name))
end

function write_code(w::CodeWriter, node::QuoteNode, ::Int)
    node.value isa Symbol && return write_quoted(w, node.value)
    return emit(w, "\$(QuoteNode(", repr(node.value), "))")
end

function write_code(w::CodeWriter, ex::Expr, precedence::Int)
    write_form(w, ex, precedence) && return true
    emit(w, "\$(Expr(", repr(ex.head))
    for arg in ex.args
        emit(w, ", ")
        show(w.io, arg)
    end
    return emit(w, "))")
end

function write_form(w::CodeWriter, ex::Expr, precedence::Int)
    head, args = ex.head, ex.args
    head === :call && return !isempty(args) && write_call(w, args, precedence)
    head === :. && return write_dot(w, args)
    head === :tuple && return write_tuple(w, args)
    head === :macrocall && return length(args) >= 2 && write_macro_call(w, args, precedence)
    head === :string && return write_string(w, args)
    head === :quote && return length(args) == 1 && write_quote(w, args[1])
    head === :$ && return length(args) == 1 && write_interpolation(w, args[1])
    head === :curly && return !isempty(args) && write_application(w, args, '{', '}', false)
    head === :ref && return !isempty(args) && write_application(inside_index(w), args, '[', ']', true)
    return write_array(w, ex) || write_generator_form(w, ex) || write_operator_form(w, ex, precedence) ||
           write_keyword_form(w, ex)
end

is_negative_literal(item) = item isa Real && item < 0
is_prefix_call(item) = isexpr(item, :call) && item.args[1] isa Symbol && isunaryoperator(item.args[1])

# With `are_keywords`, `kw` is written as `=`, and a true assignment cannot be written at all.
function write_list(w::CodeWriter, items, separator, precedence::Int=0; are_keywords::Bool=false, encloses_operators::Bool=false)
    w = indented(w)
    for (i, item) in enumerate(items)
        i > 1 && emit(w, separator)
        is_enclosed = (i == 1 && precedence >= PREC_POWER && (is_negative_literal(item) || is_prefix_call(item))) ||
                      (encloses_operators && item isa Symbol && isoperator(item) && is_plain_name(item))
        is_enclosed && emit(w, '(')
        if are_keywords && isexpr(item, :kw, 2)
            write_code(w, Expr(:(=), item.args...), 0)
        elseif are_keywords && isexpr(item, :(=), 2)
            emit(w, "\$(Expr(:(=), ", repr(item.args[1]), ", ", repr(item.args[2]), "))")
        else
            write_code(w, item, is_enclosed ? 0 : precedence)
        end
        is_enclosed && emit(w, ')')
    end
    return true
end

function write_enclosed(w::CodeWriter, opener, items, separator, closer; are_keywords::Bool=false)
    return emit(w, opener) && write_list(w, items, separator; are_keywords) && emit(w, closer)
end

has_parameters(args) = !isempty(args) && isexpr(args[1], :parameters)

function write_arguments(w::CodeWriter, opener, args, closer, are_keywords::Bool)
    has_parameters(args) || return write_enclosed(w, opener, args, ", ", closer; are_keywords)
    write_enclosed(w, opener, args[2:end], ", ", "; "; are_keywords)
    return write_enclosed(w, "", args[1].args, ", ", closer; are_keywords)
end

function write_callee(w::CodeWriter, callee)
    is_bare = callee isa Symbol ? !isoperator(callee) : isexpr(callee, (:., :curly, :macroname)) || callee isa GlobalRef
    return is_bare ? write_code(w, callee, 0) : emit(w, '(') && write_code(w, callee, 0) && emit(w, ')')
end

function write_application(w::CodeWriter, args::Vector{Any}, opener, closer, are_keywords::Bool)
    return write_callee(w, args[1]) && write_arguments(w, opener, args[2:end], closer, are_keywords)
end

function write_dot(w::CodeWriter, args::Vector{Any})
    length(args) == 1 && args[1] isa Symbol && isoperator(args[1]) && return emit(w, "(.", args[1], ')')
    length(args) == 2 || return false
    object, field = args
    isexpr(field, :tuple) && return write_callee(w, object) && write_arguments(w, ".(", field.args, ')', true)
    field isa QuoteNode || isexpr(field, :quote, 1) || return false
    name = field isa QuoteNode ? field.value : field.args[1]
    is_bare = object isa Symbol ? isidentifier(object) : isexpr(object, (:., :quote))
    is_bare ? write_code(w, object, 0) : emit(w, '(') && write_code(w, object, 0) && emit(w, ')')
    name isa Symbol && !isoperator(name) && return emit(w, '.') && (isidentifier(name) ? emit(w, name) : write_name(w, name))
    is_enclosed = !(name isa Symbol) || name in BRACKETED_OPERATORS
    return emit(w, is_enclosed ? ".:(" : ".:") && write_code(w, name, 0) && emit(w, is_enclosed ? ")" : "")
end

function write_tuple(w::CodeWriter, args::Vector{Any})
    has_parameters(args) || return write_enclosed(w, '(', args, ", ", length(args) == 1 ? ",)" : ")")
    write_enclosed(w, '(', args[2:end], ", ", length(args) == 2 ? ",;" : ";")
    return write_enclosed(w, isempty(args[1].args) ? "" : " ", args[1].args, ", ", ')'; are_keywords=true)
end

is_core_macro(name, text::String) = name isa GlobalRef && name.mod === Core && name.name === Symbol(text)

function write_macro_call(w::CodeWriter, args::Vector{Any}, precedence::Int)
    if length(args) == 3 && args[3] isa String
        is_core_macro(args[1], "@cmd") && return emit(w, '`', args[3], '`')
        is_core_macro(args[1], "@big_str") && return emit(w, args[3])
    end
    name = args[1] isa Symbol ? String(args[1]) : ""
    if 3 <= length(args) <= 4 && args[3] isa String && (endswith(name, "_str") || endswith(name, "_cmd"))
        mark = endswith(name, "_str") ? '"' : '`'
        return emit(w, chop(name; head=1, tail=4), mark, escape_raw_string(args[3], mark), mark, args[4:end]...)
    end
    args[2] isa LineNumberNode && write_code(w, args[2], 0) && emit(w, ' ')
    write_macro_name(w, args[1])
    precedence >= 0 && return write_arguments(w, '(', args[3:end], ')', false)
    return length(args) == 2 || write_enclosed(w, ' ', args[3:end], ' ', "")
end

function write_string(w::CodeWriter, parts::Vector{Any})
    emit(w, '"')
    for part in parts
        part isa AbstractString ? escape_string(w.io, part, ('"', '$')) : emit(w, "\$(") && write_code(w, part, 0) && emit(w, ')')
    end
    return emit(w, '"')
end

function write_quote(w::CodeWriter, ex)
    ex isa Symbol && return write_quoted(w, ex)
    w.is_literal && return false
    isexpr(ex, :block) && return write_quoted(inside_quote(w), ex)
    return emit(w, ":(") && write_code(indented(inside_quote(w), 2), ex, 0) && emit(w, ')')
end

function write_interpolation(w::CodeWriter, ex)
    w.is_literal && return false
    is_enclosed = ex isa Expr ? ex.head !== :$ : ex isa Symbol && isoperator(ex)
    return emit(w, is_enclosed ? "\$(" : "\$") && write_code(w, ex, 0) && emit(w, is_enclosed ? ")" : "")
end

function write_array(w::CodeWriter, ex::Expr)
    head, args = ex.head, ex.args
    if head in (:typed_vcat, :typed_hcat, :typed_ncat) && !isempty(args)
        write_callee(w, args[1])
        return write_array(inside_index(w), Expr(Symbol(chop(String(head); head=6, tail=0)), args[2:end]...))
    end
    head === :vect && return write_enclosed(w, '[', args, ", ", ']')
    head === :braces && return write_enclosed(w, '{', args, ", ", '}')
    head === :hcat && return write_enclosed(w, '[', args, ' ', ']')
    head === :row && return write_list(w, args, ' ')
    head === :vcat && return write_enclosed(w, '[', args, "; ", length(args) == 1 ? ";]" : "]")
    head === :bracescat && return write_enclosed(w, '{', args, "; ", '}')
    (head === :ncat || head === :nrow) && !isempty(args) && args[1] isa Int || return false
    semicolons = ';'^args[1]
    head === :nrow && return write_list(w, args[2:end], semicolons * ' ')
    return write_enclosed(w, '[', args[2:end], semicolons * ' ', length(args) <= 2 ? semicolons * ']' : "]")
end

function write_generator_form(w::CodeWriter, ex::Expr)
    head, args = ex.head, ex.args
    head === :comprehension && length(args) == 1 && return emit(w, '[') && write_generator(w, args[1]) && emit(w, ']')
    if head === :typed_comprehension && length(args) == 2
        return write_code(w, args[1], 0) && emit(w, '[') && write_generator(w, args[2]) && emit(w, ']')
    end
    if (head === :generator && length(args) >= 2) || (head === :flatten && length(args) == 1)
        return emit(w, '(') && write_generator(w, ex) && emit(w, ')')
    end
    head === :filter && length(args) >= 2 || return false
    return write_list(w, args[2:end], ", ") && emit(w, " if ") && write_code(w, args[1], 0)
end

function write_generator(w::CodeWriter, ex)
    levels = Expr[]
    while isexpr(ex, :flatten, 1) && isexpr(ex.args[1], :generator)
        push!(levels, ex.args[1])
        ex = ex.args[1].args[1]
    end
    isexpr(ex, :generator) || return write_code(w, ex, 0)
    write_code(w, ex.args[1], 0)
    for level in push!(levels, ex)
        write_enclosed(w, " for ", level.args[2:end], ", ", "")
    end
    return true
end
