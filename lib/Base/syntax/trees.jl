# Comparing, copying and expanding syntax trees.

==(a::Expr, b::Expr) = a.head === b.head && isequal(a.args, b.args)
==(a::QuoteNode, b::QuoteNode) = isequal(a.value, b.value)
hash(ex::Expr, seed::UInt) = hash(ex.args, hash(ex.head, seed))
hash(node::QuoteNode, seed::UInt) = hash(node.value, hash(:quote, seed))

function copy(ex::Expr)
    args = Any[arg isa Expr ? copy(arg) : arg for arg in ex.args]
    return Core.new(Expr, ex.head, args, getfield(ex, :span))
end

function remove_linenums!(ex)
    ex isa Expr || return ex
    if ex.head === :block || ex.head === :quote
        filter!(arg -> !(arg isa LineNumberNode || isexpr(arg, :line)), ex.args)
    end
    foreach(remove_linenums!, ex.args)
    return ex
end

macroexpand(mod::Module, ex; recursive::Bool=true) = Core.expand_macros(mod, ex isa Expr ? copy(ex) : ex, recursive)

macro macroexpand(ex)
    return :(macroexpand($__module__, $(QuoteNode(ex))))
end

macro macroexpand(mod, ex)
    return :(macroexpand($(esc(mod)), $(QuoteNode(ex))))
end

macro macroexpand1(ex)
    return :(macroexpand($__module__, $(QuoteNode(ex)); recursive=false))
end

macro macroexpand1(mod, ex)
    return :(macroexpand($(esc(mod)), $(QuoteNode(ex)); recursive=false))
end

# Marks what a docstring before a macro call is about. Kiln files it under the first name in the call instead.
macro __doc__(ex)
    return esc(ex)
end
