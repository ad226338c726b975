# `@kernel`, and the macros for use inside one.

const ITEM = :__ctx__

function kernel_options(written)
    options = Dict{Symbol,Bool}(:cpu => true, :inbounds => false, :unsafe_indices => false)
    for option in written
        isexpr(option, :(=)) && haskey(options, option.args[1]) && option.args[2] isa Bool ||
            error("an option of @kernel is `cpu`, `inbounds` or `unsafe_indices`, set to `true` or `false`; got `$option`")
        options[option.args[1]] = option.args[2]
    end
    return options
end

function kernel_call(definition)
    call = definition === nothing ? nothing : definition.args[1]
    while isexpr(call, (:where, :(::)))
        call = call.args[1]
    end
    isexpr(call, :call) && call.args[1] isa Symbol || error("@kernel must be followed by the definition of a named function")
    isexpr(get(call.args, 2, nothing), :parameters) && error("a kernel takes no keyword arguments")
    return call
end

"""
    @kernel [cpu=true] [inbounds=false] [unsafe_indices=false] function f(args...) ... end

Define a kernel. `f(backend[, workgroupsize[, ndrange]])` gives an object that is launched by calling it with the
arguments and `ndrange`. With `unsafe_indices`, work-items beyond the range run too.
"""
macro kernel(written...)
    options, source = kernel_options(written[1:end-1]), copy(written[end])
    definition = Base.find_definition(source)
    call = kernel_call(definition)
    name, body = call.args[1], definition.args[2]
    call.args[1] = inner = Symbol(:gpu_, name)
    insert!(call.args, 2, ITEM)
    guard = options[:unsafe_indices] ? nothing : :($is_active($ITEM) || return nothing)
    definition.args[2] = Expr(:block, guard, options[:inbounds] ? Expr(:inbounds, body) : body, nothing)
    constructor = :($name(backend::$Backend, sizes...) = $Kernel($inner, $(options[:cpu]), backend, sizes...))
    return esc(Expr(:block, source, constructor))
end

"Marks an argument that the kernel does not write to."
macro Const(argument)
    return esc(argument)
end

"""
    @index(level[, form])

Where this work-item is. `level` is `Global`, `Group` or `Local`; `form` is `Linear`, `Cartesian` or `NTuple`.
"""
macro index(level, form=:Linear)
    levels = (Global=Global(), Group=Group(), Local=Local())
    forms = (Linear=linear_position, Cartesian=cartesian_position, NTuple=position)
    level isa Symbol && haskey(levels, level) || error("the level of @index is Global, Group or Local, not `$level`")
    form isa Symbol && haskey(forms, form) || error("the form of @index is Linear, Cartesian or NTuple, not `$form`")
    return Expr(:call, forms[form], esc(ITEM), levels[level])
end

macro groupsize()
    return :(groupsize($(esc(ITEM))))
end

macro ndrange()
    return :(ndrange($(esc(ITEM))))
end

"Passes a kernel's hidden argument on to a function that uses `@index`."
macro context()
    return esc(ITEM)
end

"Every work-item evaluates this for itself."
macro uniform(ex)
    return esc(ex)
end

"`@localmem T dims` is an array that a group shares. Its size must be a constant."
macro localmem(T, dims)
    return :(local_memory($(esc(T)), $(esc(dims)), $(Val(gensym()))))
end

"`@private T dims` is an array of one work-item's own; `@private x = value` is an ordinary variable."
macro private(T, dims)
    return :(private_memory($(esc(T)), Val($(esc(dims)))))
end

macro private(assignment)
    return esc(assignment)
end

"Wait for the other work-items of the group."
macro synchronize(condition=true)
    return :($(esc(condition)) ? barrier() : nothing)
end

macro print(parts...)
    return esc(:($(Core.target)() === :host ? $print($(parts...)) : $CUDA.@cuprint($(parts...))))
end

@device @inline local_memory(::Type{T}, dims, ::Val) where {T} = CUDA.CuStaticSharedArray(T, dims)
@device @inline barrier() = CUDA.sync_threads()
@inline private_memory(::Type{T}, ::Val{Size}) where {T,Size} = MArray{Tuple{Size...},T}(undef)
