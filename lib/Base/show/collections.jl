# Dictionaries, sets and iterators.

counted(n::Integer, one::String, many::String) = string(n, ' ', n == 1 ? one : many)

function summary(io::IO, d::AbstractDict)
    showarg(io, d, true)
    is_counted = IteratorSize(d) isa HasLength || d isa Pairs{<:Any,<:Any,<:Any,<:Tuple}
    print(io, is_counted ? " with " * counted(length(d), "entry", "entries") : "(...)")
end

summary(io::IO, s::AbstractSet) = print(io, typeof(s), " with ", counted(length(s), "element", "elements"))

for View in (:KeySet, :ValueIterator)
    @eval summary(io::IO, view::$View) = (print(io, $(QuoteNode(View)), " for a "); summary(io, view.dict))
end

function showarg(io::IO, p::Pairs, is_outermost)
    print(io, "pairs(")
    values(p) isa NamedTuple ? print(io, "::NamedTuple") : showarg(io, values(p), false)
    print(io, ')')
end

## On one line

function show(io::IO, d::AbstractDict)
    print(io, typeinfo_prefix(io, d)[1], '(')
    if !show_circular(io, d)
        inner = IOContext(io, :SHOWN_SET => d, :typeinfo => eltype(d))
        for (i, entry) in enumerate(d)
            i > 10 && is_limited(io) && (print(io, '…'); break)
            i > 1 && print(io, ", ")
            show(inner, entry)
        end
    end
    print(io, ')')
end

show(io::IO, view::Union{KeySet,ValueIterator}) = show(io, collect(view))

function show(io::IO, s::Union{HashSet,BitSet})
    if isempty(s)
        s isa BitSet && return print(io, "BitSet([])")
        return print(io, get(io, :typeinfo, Any) == typeof(s) ? nameof(typeof(s)) : typeof(s), "()")
    end
    print(io, nameof(typeof(s)), '(')
    announced = get(io, :typeinfo, Any) == typeof(s) ? Vector{eltype(s)} : Any
    show_circular(io, s) || show(IOContext(io, :SHOWN_SET => s, :typeinfo => announced), collect(s))
    print(io, ')')
end

show(io::IO, z::Iterators.Zip) = show_call(io, "zip", z.is...)
show(io::IO, e::Iterators.Enumerate) = show_call(io, "enumerate", e.itr)
show(io::IO, items::SkipMissing) = show_call(io, "skipmissing", items.x)
show(io::IO, v::SimpleVector) = show_call(io, "svec", v...)
show(io::IO, name::Core.TypeName) = print(io, "typename(", name.wrapper, ')')

## One item to a line

# The items that fit on the screen, and whether there are more.
function items_that_fit(io::IO, items)
    rows = is_limited(io) ? max(displaysize(io)[1] - 4, 1) : typemax(Int)
    is_cut = length(items) > rows
    return collect(Any, Iterators.take(items, is_cut ? rows - 1 : rows)), is_cut
end

function text_within(io::IO, x, width::Int)
    text = sprint(show, x; context=io)
    return is_limited(io) ? truncate_at_width(text, width) : text
end

function show_lines(io::IO, items, heading::String)
    summary(io, items)
    isempty(items) && return nothing
    print(io, heading)
    shown, is_cut = items_that_fit(io, items)
    inner = IOContext(io, :SHOWN_SET => items)
    for x in shown
        print(io, "\n  ", text_within(inner, x, displaysize(io)[2] - 2))
    end
    is_cut && print(io, "\n  ⋮", items isa Union{KeySet,ValueIterator} ? "" : " ")
    return nothing
end

show(io::IO, ::PlainText, s::AbstractSet) = isempty(s) ? show(io, s) : show_lines(io, s, ":")
show(io::IO, ::PlainText, view::KeySet) = show_lines(io, view, ". Keys:")
show(io::IO, ::PlainText, view::ValueIterator) = show_lines(io, view, ". Values:")

function show(io::IO, ::PlainText, d::AbstractDict)
    isempty(d) && return show(io, d)
    summary(io, d)
    print(io, ':')
    entries, is_cut = items_that_fit(io, d)
    inner = IOContext(io, :SHOWN_SET => d, :compact => get(io, :compact, true))
    key_io, value_io = IOContext(inner, :typeinfo => keytype(d)), IOContext(inner, :typeinfo => valtype(d))
    columns = displaysize(io)[2] - 6
    widest(side, context) = maximum(p -> textwidth(text_within(context, p[side], columns)), entries; init=0)
    # Long keys give way to the values, down to a third of the line.
    key_width = is_limited(io) ? min(widest(1, key_io), max(cld(columns, 3), columns - widest(2, value_io))) : 0
    for (key, x) in entries
        print(io, "\n  ", rpad(text_within(key_io, key, key_width), key_width), " => ")
        print(io, text_within(value_io, x, columns - key_width))
    end
    is_cut && print(io, "\n  ", rpad("⋮", key_width), " => ⋮")
    return nothing
end
