# `@atomic` on fields. Orderings are accepted and ignored: every update is sequentially consistent.
#
# Only plain bits can be shared by loops that run in parallel, so other fields need no hardware atomics.

const AtomicScalar = Union{BitInteger64,Bool,Float32,Float64}

field_pointer(x, name::Symbol, ::Type{T}) where {T} =
    bitcast(Ptr{T}, add_ptr(Core.data_pointer(x), Int(fieldoffset(typeof(x), fieldindex(typeof(x), name)))))

# Stores `desired` if the field holds `expected`. Gives what it held.
function exchange_field!(x, name::Symbol, expected, desired)
    T = fieldtype(typeof(x), name)
    if T <: AtomicScalar && isconcretetype(T) && expected isa T && ismutable(x)
        return GC.@preserve x Core.atomic!(:cas, field_pointer(x, name, T), expected, convert(T, desired))
    end
    old = getfield(x, name)
    old === expected && setfield!(x, name, convert(T, desired))
    return old
end

function modifyproperty!(x, name::Symbol, op, value, order::Symbol=:not_atomic)
    while true
        old = getfield(x, name)
        new = convert(fieldtype(typeof(x), name), op(old, value))
        exchange_field!(x, name, old, new) === old && return old => new
    end
end

swapproperty!(x, name::Symbol, value, order::Symbol=:not_atomic) = first(modifyproperty!(x, name, (_, new) -> new, value))

function replaceproperty!(x, name::Symbol, expected, desired, orders::Symbol...)
    old = exchange_field!(x, name, expected, desired)
    return (; old, success=old === expected)
end

function setpropertyonce!(x, name::Symbol, value, orders::Symbol...)
    isdefined(x, name) && return false
    setproperty!(x, name, value)
    return true
end

store_property!(x, name::Symbol, value) = (setproperty!(x, name, value); value)

field_name(x, field) = field isa Symbol ? field : fieldname(typeof(x), field)

modifyfield!(x, field, op, value, order::Symbol=:not_atomic) = modifyproperty!(x, field_name(x, field), op, value)
swapfield!(x, field, value, order::Symbol=:not_atomic) = swapproperty!(x, field_name(x, field), value)
replacefield!(x, field, expected, desired, orders::Symbol...) = replaceproperty!(x, field_name(x, field), expected, desired)
setfieldonce!(x, field, value, orders::Symbol...) = setpropertyonce!(x, field_name(x, field), value)

# The object and the name in `x.name`.
function atomic_place(ex)
    isexpr(ex, :., 2) || error("an atomic operation needs a field, as in `x.a`; got `", ex, "`")
    return esc(ex.args[1]), esc(ex.args[2])
end

modify_expression(place, op, value) = :(modifyproperty!($(atomic_place(place)...), $(esc(op)), $(esc(value))))

# An update of an array's element is for kernels, so lib/CUDA gives this its method.
function atomic_element_expression end

function atomic_expression(ex)
    ex isa Expr && length(ex.args) == 2 && isexpr(ex.args[1], :ref) && return atomic_element_expression(ex)
    (ex isa Symbol || isexpr(ex, :(::))) && return esc(Expr(:atomic, ex))
    isexpr(ex, :.) && return esc(ex)
    isexpr(ex, :(=)) && return assignment_call(store_property!, ex)
    isexpr(ex, :call, 3) && return modify_expression(ex.args[2], ex.args[1], ex.args[3])
    (ex isa Expr && endswith(String(ex.head), '=')) || error("could not parse @atomic expression `", ex, "`")
    return :(last($(modify_expression(ex.args[1], Symbol(chop(String(ex.head))), ex.args[2]))))
end

macro atomic(args...)
    1 <= length(args) <= 4 || error("@atomic takes an optional ordering, then an expression or `x.a op value`")
    return length(args) <= 2 ? atomic_expression(args[end]) : modify_expression(args[end-2:end]...)
end

function assignment_call(f, ex)
    isexpr(ex, :(=), 2) || error("expected an assignment to a field; got `", ex, "`")
    return :($f($(atomic_place(ex.args[1])...), $(esc(ex.args[2]))))
end

macro atomicswap(args...)
    return assignment_call(swapproperty!, args[end])
end

macro atomiconce(args...)
    return assignment_call(setpropertyonce!, args[end])
end

macro atomicreplace(args...)
    return :(replaceproperty!($(atomic_place(args[end-1])...), ($(esc(args[end]))::Pair)...))
end
