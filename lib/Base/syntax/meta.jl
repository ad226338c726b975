# Parsing, quoting and looking at syntax trees.

module Meta

using Base: isexpr, isidentifier, isoperator, isunaryoperator, isbinaryoperator, ispostfixoperator
using Core: ParseError

export quot, isexpr, isidentifier, isoperator, isunaryoperator, isbinaryoperator, ispostfixoperator, show_sexpr, @dump

quot(ex) = Expr(:quote, ex)

function unblock(ex)
    statements = isexpr(ex, :block) ? filter(arg -> !(arg isa LineNumberNode), ex.args) : ()
    return length(statements) == 1 ? unblock(statements[1]) : ex
end

function unescape(ex)
    inner = unblock(ex)
    return isexpr(inner, (:escape, Symbol("hygienic-scope"))) ? unescape(inner.args[1]) : inner
end

# Places every macro call in the tree at `line`.
function replace_sourceloc!(line, ex)
    ex isa Expr || return ex
    ex.head === :macrocall && (ex.args[2] = line)
    foreach(arg -> replace_sourceloc!(line, arg), ex.args)
    return ex
end

# The tree at index `start` and the index after it. A syntax error becomes an `error` or `incomplete` tree.
function parse_from(text::AbstractString, start::Integer, rule::Symbol, filename)
    1 <= start <= ncodeunits(text) + 1 || throw(BoundsError(text, start))
    try
        tree, offset = Core.parse_text(String(text), Symbol(filename), Int(start) - 1, rule)
        return tree, offset + 1
    catch problem
        problem isa ParseError || rethrow()
        return Expr(problem.is_incomplete ? :incomplete : :error, problem), ncodeunits(text) + 1
    end
end

function parse(text::AbstractString, start::Integer; filename="none", greedy::Bool=true, raise::Bool=true, depwarn::Bool=true)
    tree, next = parse_from(text, start, greedy ? :statement : :atom, filename)
    raise && isexpr(tree, :error) && throw(tree.args[1])
    return tree, next
end

function parse(text::AbstractString; filename="none", raise::Bool=true, depwarn::Bool=true)
    tree, next = parse(text, 1; filename, raise)
    (isexpr(tree, :error) || next > ncodeunits(text) || parse(text, next; raise=false)[1] === nothing) && return tree
    problem = ParseError("extra token after end of expression")
    return raise ? throw(problem) : Expr(:error, problem)
end

parseatom(text::AbstractString, start::Integer; filename="none") = parse_from(text, start, :atom, filename)

function parseall(text::AbstractString; filename="none")
    tree, _ = parse_from(text, 1, :all, filename)
    return isexpr(tree, :toplevel) ? tree : Expr(:toplevel, tree)
end

show_sexpr(ex) = show_sexpr(stdout, ex)
show_sexpr(io::IO, ex, indent::Int=0) = show(io, ex)

function show_sexpr(io::IO, node::QuoteNode, indent::Int=0)
    print(io, "(:quote, #QuoteNode\n", ' '^(indent + 2))
    show_sexpr(io, node.value, indent + 2)
    print(io, '\n', ' '^indent, ')')
end

function show_sexpr(io::IO, ex::Expr, indent::Int=0)
    print(io, '(', repr(ex.head))
    for arg in ex.args
        print(io, ex.head === :block ? ",\n" * ' '^(indent + 2) : ", ")
        show_sexpr(io, arg, indent + 2)
    end
    print(io, isempty(ex.args) ? ",)" : ex.head === :block ? '\n' * ' '^indent * ')' : ")")
end

macro dump(ex)
    return :(dump($(QuoteNode(ex))))
end

end
