# Single elements of a CuArray on the host. Each costs a round trip to the device, so a script must ask for them.

@enum ScalarIndexing SCALARS_UNDECIDED SCALARS_ALLOWED SCALARS_REFUSED

const SCALAR_INDEXING = Ref(SCALARS_UNDECIDED)

"""
    CUDA.allowscalar(allow::Bool)
    CUDA.allowscalar(f)

Allow or refuse `a[i]` on the host for a `CuArray`: from now on, or while `f()` runs.
"""
allowscalar(allow::Bool=true) = (SCALAR_INDEXING[] = allow ? SCALARS_ALLOWED : SCALARS_REFUSED; nothing)

function allowscalar(f::Base.Callable)
    before = begin_scalars()
    try
        return f()
    finally
        end_scalars(before)
    end
end

begin_scalars() = (state = task_state(); before = state.scalars_allowed; state.scalars_allowed = true; before)
end_scalars(before::Bool) = (task_state().scalars_allowed = before; nothing)

"Evaluate an expression with `a[i]` allowed on the host."
macro allowscalar(ex)
    return quote
        local before = begin_scalars()
        $(Expr(:tryfinally, esc(ex), :(end_scalars(before))))
    end
end

function assertscalar(operation::String)
    (SCALAR_INDEXING[] == SCALARS_ALLOWED || task_state().scalars_allowed) && return
    message = "Scalar indexing is disallowed: `$operation` on the host would move one element of a CuArray at a time. " *
              "Work on the whole array (`a .+ 1`, `sum(a)`), write a kernel, or copy it with `Array(a)`. " *
              "For a few elements, write `CUDA.@allowscalar a[i]`."
    SCALAR_INDEXING[] == SCALARS_UNDECIDED && isinteractive() || error(message)
    println(stderr, "Warning: ", replace(message, "disallowed" => "slow, and an error in a script"))
    allowscalar(true)
end

function Base.getindex(a::CuArray{T}, i::Int) where {T}
    checkbounds(a, i)
    is_device(a) || return GC.@preserve a unsafe_load(address_for_host(a), i)
    assertscalar("getindex")
    return copy_dense!(Vector{T}(undef, 1), stretch(a, i, 1))[1]
end

function Base.setindex!(a::CuArray{T}, x, i::Int) where {T}
    checkbounds(a, i)
    if is_device(a)
        assertscalar("setindex!")
        copy_dense!(stretch(a, i, 1), T[x])
    else
        GC.@preserve a unsafe_store!(address_for_host(a), x, i)
    end
    return a
end
