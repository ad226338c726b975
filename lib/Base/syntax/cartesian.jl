# Base.Cartesian: macros that write out code for each of N dimensions. `i_d` with `d` bound to 2 is the name `i_2`.

module Cartesian

using Base: isexpr

export @nloops, @nref, @ncall, @ncallkw, @nexprs, @nextract, @nall, @nany, @ntuple, @nif

substitute(other, ::Symbol, ::Int) = other

function substitute(name::Symbol, variable::Symbol, d::Int)
    name === variable && return d
    suffix = "_$variable"
    return endswith(String(name), suffix) ? Symbol(chopsuffix(String(name), suffix), '_', d) : name
end

substitute(ex::Expr, variable::Symbol, d::Int) = simplify(Expr(ex.head, (substitute(arg, variable, d) for arg in ex.args)...))

# Works out integer arithmetic, conditions on it, and names such as `i_{d-1}`.
function simplify(ex::Expr)
    args = ex.args
    if ex.head === :call && args[1] in (:+, :-, :*, :<, :<=, :(==), :!=, :>=, :>) && all(arg -> arg isa Int, args[2:end])
        return getglobal(Base, args[1])(args[2:end]...)
    elseif ex.head === :if && args[1] isa Bool
        return args[1] ? args[2] : get(args, 3, nothing)
    elseif isexpr(ex, :curly, 2) && args[1] isa Symbol && endswith(String(args[1]), '_') && args[2] isa Int
        return Symbol(args[1], args[2])
    end
    return ex
end

# What a prefix, or a template `d -> ex`, stands for in dimension `d`.
instance(prefix::Symbol, d::Int) = Symbol(prefix, '_', d)

function instance(template, d::Int)
    isexpr(template, :->) && template.args[1] isa Symbol || throw(ArgumentError("expected a name or `d -> expression`, not $template"))
    return substitute(template.args[2], template.args[1], d)
end

instances(template, count::Int) = Any[instance(template, d) for d in 1:count]

macro nloops(count::Int, index::Symbol, range, rest...)
    1 <= length(rest) <= 3 || throw(ArgumentError("@nloops takes a body, after at most two templates to run around it"))
    body = rest[end]
    for d in 1:count
        before = length(rest) >= 2 ? instance(rest[1], d) : nothing
        after = length(rest) == 3 ? instance(rest[2], d) : nothing
        values = range isa Symbol ? Expr(:call, axes, range, d) : instance(range, d)
        body = Expr(:for, Expr(:(=), instance(index, d), values), Expr(:block, before, body, after))
    end
    return esc(body)
end

macro nref(count::Int, array, index)
    return esc(Expr(:ref, array, instances(index, count)...))
end

macro ncall(count::Int, f, args...)
    return esc(Expr(:call, f, args[1:end-1]..., instances(args[end], count)...))
end

macro ncallkw(count::Int, f, keywords, args...)
    parameters = Expr(:parameters, Expr(:..., keywords))
    return esc(Expr(:call, f, parameters, args[1:end-1]..., instances(args[end], count)...))
end

macro nexprs(count::Int, template)
    return esc(Expr(:block, instances(template, count)...))
end

macro ntuple(count::Int, template)
    return esc(Expr(:tuple, instances(template, count)...))
end

macro nextract(count::Int, prefix::Symbol, source)
    item(d) = source isa Symbol ? Expr(:ref, source, d) : instance(source, d)
    return esc(Expr(:block, (Expr(:(=), instance(prefix, d), item(d)) for d in 1:count)...))
end

macro nall(count::Int, template)
    return esc(foldr((a, b) -> Expr(:&&, a, b), instances(template, count); init=true))
end

macro nany(count::Int, template)
    return esc(foldr((a, b) -> Expr(:||, a, b), instances(template, count); init=false))
end

macro nif(count::Int, condition, branch, otherwise=branch)
    choose(d, rest) = Expr(:if, instance(condition, d), instance(branch, d), rest)
    return esc(foldr(choose, 1:count-1; init=instance(otherwise, count)))
end

end
