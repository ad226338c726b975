# The @cuda macro.

const LAUNCH_OPTIONS = (:blocks, :threads, :shmem, :stream, :cooperative)
const COMPILE_OPTIONS = (:fastmath, :maxregs, :maxthreads, :minthreads, :blocks_per_sm, :scratch, :always_inline, :arch, :cap, :ptx)
const OTHER_OPTIONS = (:launch, :name, :config, :dynamic, :clustersize, :dependent)

# The options as `name => expression`, in the order written. A tuple is the oldest spelling, with the grid first.
function cuda_options(written::Tuple)
    options = Pair{Symbol,Any}[]
    for option in written
        if option isa Symbol
            push!(options, option => option)
        elseif (isexpr(option, :(=)) || isexpr(option, :kw)) && option.args[1] isa Symbol
            push!(options, option.args[1] => option.args[2])
        elseif isexpr(option, :tuple) && 2 <= length(option.args) <= 4
            foreach((name, value) -> push!(options, name => value), LAUNCH_OPTIONS[1:length(option.args)], option.args)
        else
            throw(ArgumentError("an option of @cuda is written `name=value`, not `$option`"))
        end
    end
    foreach(check_option, options)
    allunique(first.(options)) || throw(ArgumentError("an option of @cuda is given twice"))
    return options
end

function check_option((name, value)::Pair)
    name in LAUNCH_OPTIONS || name in COMPILE_OPTIONS || name in OTHER_OPTIONS || throw(ArgumentError(
        "@cuda has no option `$name`. Its options are $(join((LAUNCH_OPTIONS..., :launch, :name, COMPILE_OPTIONS...), ", "))"))
    name === :launch && !(value isa Bool) && throw(ArgumentError("the `launch` option of @cuda must be `true` or `false`"))
    name === :dynamic && value !== false && refuse("dynamic parallelism (`@cuda dynamic=true`): launch from the host")
    name === :clustersize && value != 1 && refuse("thread block clusters (`clustersize=`)")
    name === :dependent && value !== false && refuse("programmatic dependent launches (`dependent=`)")
end

option_value(options::Vector, name::Symbol, default) =
    (at = findfirst(option -> option.first === name, options); at === nothing ? default : esc(options[at].second))

keywords(options::Vector, names::Tuple) = Any[Expr(:kw, name, esc(value)) for (name, value) in options if name in names]

"""
    @cuda [threads=1] [blocks=1] [shmem=0] [stream] [cooperative=false] f(args...)

Compile `f` for these arguments and launch it, without waiting. Gives the kernel; `launch=false` only compiles it.

`threads` and `blocks` are integers or tuples of up to three, and `shmem` is the bytes of dynamic shared memory for each
block. The compile options are `fastmath`, `maxregs`, `maxthreads`, `blocks_per_sm`, `name`, and `scratch`, the bytes
that each thread has for temporary arrays.
"""
macro cuda(written...)
    !isempty(written) && isexpr(written[end], :call) || throw(ArgumentError("@cuda must end with a call, as in `@cuda threads=n f(x)`"))
    call, options = written[end].args, cuda_options(Base.front(written))
    any(arg -> isexpr(arg, :kw) || isexpr(arg, :parameters), call) && throw(ArgumentError("a kernel takes no keyword arguments"))
    parts = Any[esc(part) for part in call]
    tuning, shape = keywords(options, COMPILE_OPTIONS), keywords(options, LAUNCH_OPTIONS)
    compile = (isempty(tuning) ? :(default_options()) : :(compile_options(; $(tuning...))), option_value(options, :name, nothing))

    if (:launch => false) in options
        isempty(shape) || throw(ArgumentError("with launch=false, give `$(shape[1].args[1])` when the kernel is called"))
        return :(compile_only($(compile...), $(parts...)))
    elseif option_value(options, :config, nothing) !== nothing
        return :(let f = $(parts[1]), args = ($(parts[2:end]...),)
            launch_configured(compile_only($(compile...), f, args...), $(option_value(options, :config, nothing)), args...; $(shape...))
        end)
    end
    launch = map((name, default) -> option_value(options, name, default), LAUNCH_OPTIONS, (1, 1, 0, :(stream()), false))
    return :(compile_and_launch($(compile...), $(launch...), $(parts...)))
end

# Launches one thread for each of `n` items, which `item_index` numbers from 1. There may be a few to spare.
launch_over(n::Int, kernel, args...) = n == 0 ? nothing : (@cuda threads=256 blocks=cld(n, 256) kernel(args...); nothing)

@inline item_index() = (Int(blockIdx().x) - 1) * Int(blockDim().x) + Int(threadIdx().x)
