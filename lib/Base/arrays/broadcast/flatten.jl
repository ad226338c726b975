# `flatten`, which turns a tree into one call on all of its leaves.

function flatten(bc::Broadcasted)
    leaves = leaves_of(bc)
    return Broadcasted(bc.style, (xs...) -> call_on_leaves(bc, xs)[1], leaves, bc.axes)
end

leaves_of(x) = (x,)
leaves_of(bc::Broadcasted) = all_leaves(bc.args)
all_leaves(::Tuple{}) = ()
all_leaves(args::Tuple) = (leaves_of(args[1])..., all_leaves(tail(args))...)

# Each gives its value and the leaves that it did not use.
call_on_leaves(leaf, xs::Tuple) = (xs[1], tail(xs))
function call_on_leaves(bc::Broadcasted, xs::Tuple)
    values, rest = call_all_on_leaves(bc.args, xs)
    return bc.f(values...), rest
end

call_all_on_leaves(::Tuple{}, xs::Tuple) = ((), xs)
function call_all_on_leaves(args::Tuple, xs::Tuple)
    value, rest = call_on_leaves(args[1], xs)
    values, unused = call_all_on_leaves(tail(args), rest)
    return (value, values...), unused
end
