# Lists of items: tuples, named tuples and pairs.

function show_items(io::IO, items, opening, separator, closing)
    print(io, opening)
    if !show_circular(io, items)
        inner = IOContext(io, :SHOWN_SET => items)
        is_first = true
        for item in items
            is_first || print(io, separator)
            show(inner, item)
            is_first = false
        end
    end
    print(io, closing)
end

# Shows field `i` of `x`. Its type is known if the enclosing container announced that of `x`.
function show_field(io::IO, x, i::Int)
    info = get(io, :typeinfo, Any)
    info === Any && return show(io, getfield(x, i))
    show(IOContext(io, :typeinfo => info === typeof(x) ? fieldtype(info, i) : Any), getfield(x, i))
end

function show(io::IO, t::Tuple)
    print(io, '(')
    for i in 1:nfields(t)
        i > 1 && print(io, ", ")
        show_field(io, t, i)
    end
    print(io, nfields(t) == 1 ? ",)" : ")")
end

function show(io::IO, t::NamedTuple)
    isempty(t) && return print(io, "NamedTuple()")
    is_exact = all(i -> fieldtype(typeof(t), i) === typeof(getfield(t, i)), 1:nfields(t))
    is_exact || return show_call(io, typeof(t), Tuple(t))
    print(io, '(')
    for (i, name) in enumerate(keys(t))
        print(io, i > 1 ? ", " : "", isidentifier(name) ? name : "var\"$name\"", " = ")
        show_field(io, t, i)
    end
    print(io, nfields(t) == 1 ? ",)" : ")")
end

# Whether `a => b` says all about the pair's type that the reader doesn't know.
shows_as_arrow(io::IO, p::Pair) = typeof(p) === typeof(p.first => p.second) || get(io, :typeinfo, Any) === typeof(p)

function show_pair_side(io::IO, p::Pair, i::Int)
    side = getfield(p, i)
    needs_brackets = side isa Pair ? typeof(side) === typeof(side.first => side.second) :
                     side isa Function && isoperator(nameof(side))
    needs_brackets && print(io, '(')
    show_field(io, p, i)
    needs_brackets && print(io, ')')
    nothing
end

function show(io::IO, p::Pair)
    shows_as_arrow(io, p) || return show_default(io, p)
    show_pair_side(io, p, 1)
    print(io, is_compact(io) ? "=>" : " => ")
    show_pair_side(io, p, 2)
end
