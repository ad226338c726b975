# `@atomic` on fields. Orderings are accepted and ignored: every update is sequentially consistent.
#
# A primitive of up to 8 bytes has hardware atomics. A threaded loop that updates any other field runs on one thread.

const AtomicScalar = Union{BitInteger64,Bool,Float32,Float64}

field_pointer(x, name::Symbol, ::Type{T}) where {T} =
    bitcast(Ptr{T}, add_ptr(Core.data_pointer(x), Int(fieldoffset(typeof(x), fieldindex(typeof(x), name)))))

@foldable fits_hardware(T::Type) = isprimitivetype(T) && sizeof(T) in (1, 2, 4, 8)
is_shareable(x, ::Type{T}) where {T} = ismutable(x) && fits_hardware(T)

# A plain read could be moved out of a loop that waits for another thread. Swapping a value for itself changes nothing.
function load_field(x, name::Symbol)
    seen = getfield(x, name)
    return is_shareable(x, fieldtype(typeof(x), name)) ? exchange_field!(x, name, seen, seen) : seen
end

# Stores `desired` if the field holds `expected`. Gives what it held.
function exchange_field!(x, name::Symbol, expected, desired)
    T = fieldtype(typeof(x), name)
    if is_shareable(x, T) && expected isa T
        return GC.@preserve x Core.atomic!(:cas, field_pointer(x, name, T), expected, convert(T, desired))
    end
    old = getfield(x, name)
    old === expected && invokelatest(setfield!, x, name, convert(T, desired)) # such a call keeps a loop on one thread
    return old
end

function modifyproperty!(x, name::Symbol, op, value, order::Symbol=:not_atomic)
    while true
        old = load_field(x, name)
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

# A property that is no such field may be a module's global, or have methods of its own.
has_shareable(x, name::Symbol) = hasfield(typeof(x), name) && is_shareable(x, fieldtype(typeof(x), name))
load_property(x, name::Symbol) = has_shareable(x, name) ? load_field(x, name) : getproperty(x, name)

function store_property!(x, name::Symbol, value)
    has_shareable(x, name) || return setproperty!(x, name, value)
    return last(modifyproperty!(x, name, (_, new) -> new, value))
end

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
    isexpr(ex, :.) && return :(load_property($(atomic_place(ex)...)))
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
