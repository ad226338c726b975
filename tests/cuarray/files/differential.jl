# Applies each operation to an Array and to a CuArray, and compares the results and what was left in the arrays.
#
# The whole suite:  kiln tests/cuarray/files/differential.jl [--wide | --loop] [--part=K/N] [PART OF AN OPERATION'S NAME...]
# With --wide the CPU runs the kernels that a GPU would. With --loop it runs its own kernels on small arrays too.
using CUDA, Random, Statistics

include("cases.jl")

agree(expected, found) = typeof(expected) === typeof(found) && isequal(expected, found)
agree(expected::Tuple, found::Tuple) = length(expected) == length(found) && all(map(agree, expected, found))
agree(expected::AbstractArray, found::AbstractArray) = eltype(expected) === eltype(found) && isequal(collect(expected), collect(found))

# An error counts as a result, so both sides must refuse the same input.
function outcome(operation::Operation, A::AbstractArray)
    try
        return operation.run(A)
    catch e
        e isa Union{ArgumentError,BoundsError,DimensionMismatch} || return sprint(showerror, e)
        return Val(typeof(e))
    end
end

function compare(rng, operation::Operation, T::Type, wrapper::Symbol, shape::Tuple)
    parent_size, wrap = WRAPPERS[wrapper]
    host = sample(rng, T, parent_size(shape...))
    operation.has_specials && with_specials!(rng, host)
    device = CuArray(host)
    expected, found = outcome(operation, wrap(host, shape...)), outcome(operation, wrap(device, shape...))
    !(expected isa String) && agree(expected, found) && agree(host, device) && return true
    brief(result) = first(repr(result; context=:limit => true), 500)
    println("$(operation.name) of $wrapper $T $shape\n    expected ", brief(expected), "\n    found    ", brief(found))
    return false
end

# Each type meets some wrapper, and each wrapper some type. The full product would compile thousands of kernels.
function cases(rng, operation::Operation)
    return [[(operation, T, rand(rng, keys(WRAPPERS))) for T in operation.types];
            [(operation, rand(rng, operation.types), wrapper) for wrapper in keys(WRAPPERS)]]
end

function run_cases(rng, chosen, shapes)
    comparisons = differences = 0
    for (operation, T, wrapper) in chosen, shape in shapes
        comparisons += 1
        differences += !compare(rng, operation, T, wrapper, shape)
    end
    println(comparisons, " comparisons, ", differences, " differ")
    return differences
end

function choose_kernels(options)
    CUDA.ArrayOperations.ALWAYS_WIDE[] = "--wide" in options
    "--loop" in options && (CUDA.ArrayOperations.SMALL[] = 0)
end

# One case of every `stride`th operation.
function run_slice(seed::Int, stride::Int, shapes, options::String...)
    choose_kernels(options)
    rng = Xoshiro(seed)
    return run_cases(rng, [rand(rng, cases(rng, operation)) for operation in OPERATIONS[seed:stride:end]], shapes)
end

function run_whole(arguments::Vector{String})
    choose_kernels(arguments)
    names, rng = filter(!startswith("--"), arguments), Xoshiro(1)
    operations = filter(operation -> isempty(names) || any(contains(operation.name), names), OPERATIONS)
    chosen = reduce(vcat, [cases(rng, operation) for operation in operations])
    share = match(r"--part=(\d+)/(\d+)", join(arguments, " "))
    part, parts = share === nothing ? (1, 1) : parse.(Int, share.captures)
    return run_cases(rng, chosen[part:parts:end], (SHAPES..., LARGE_SHAPES...))
end

abspath(PROGRAM_FILE) == (@__FILE__) && exit(min(run_whole(ARGS), 1))
