# `dump`: every field of a value, as a tree.

dump(x; maxdepth::Integer=8) = dump(IOContext(stdout, :limit => true), x; maxdepth)
dump(io::IO, x; maxdepth::Integer=8) = (dump_tree(io, x, Int(maxdepth), ""); println(io))

dump_tree(io::IO, x::Union{String,Char}, ::Int, ::String) = print(io, typeof(x), ' ', repr(x))
dump_tree(io::IO, x::Union{Symbol,Module}, ::Int, ::String) = print(io, typeof(x), ' ', x)
dump_tree(io::IO, f::Function, ::Int, ::String) = print(io, f, " (function of type ", typeof(f), ')')

function dump_branch(io::IO, label, is_defined::Bool, value::Function, depth::Int, indent::String)
    print(io, '\n', indent, "  ", label, ": ")
    is_defined ? dump_tree(io, value(), depth - 1, indent * "  ") : print(io, "#undef")
end

function dump_tree(io::IO, x, depth::Int, indent::String)
    print(io, typeof(x))
    nfields(x) == 0 && return print(io, ' ', repr(x))
    (depth == 0 || show_circular(io, x)) && return
    inner = IOContext(io, :SHOWN_SET => x)
    for i in 1:(x isa Expr ? 2 : nfields(x))
        dump_branch(inner, fieldname(typeof(x), i), isdefined(x, i), () -> getfield(x, i), depth, indent)
    end
end

function dump_tree(io::IO, a::Array{T}, depth::Int, indent::String) where {T}
    print(io, "Array{", T, "}(", size(a), ')')
    T <: Number && return (print(io, ' '); show(io, a))
    (depth == 0 || show_circular(io, a)) && return
    inner = IOContext(io, :SHOWN_SET => a)
    join_limited(i -> dump_branch(inner, i, isassigned(a, i), () -> a[i], depth, indent), io,
                 eachindex(a), "", "\n$indent  ...", 10, 5)
end

function dump_tree(io::IO, T::Type, depth::Int, indent::String)
    T isa DataType || return print(io, T)
    kind = isabstracttype(T) ? "abstract type" : isprimitivetype(T) ? "primitive type" :
           ismutabletype(T) ? "mutable struct" : "struct"
    print(io, kind, ' ', T, " <: ", supertype(T))
    depth > 0 && isstructtype(T) || return
    for (name, type) in zip(fieldnames(T), fieldtypes(T))
        print(io, '\n', indent, "  ", name, "::", type)
    end
end
