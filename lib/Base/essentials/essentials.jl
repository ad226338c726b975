# What the rest of the library needs in order to be defined: macros, tuples, vectors, loops and shared declarations.
# Until macros.jl, a file may use only what the files before it define.

include("objects.jl")
include("declarations.jl")
include("integers.jl")
include("expr.jl")
include("iteration.jl")
include("vector.jl")
include("symbols.jl")
include("macros.jl")
include("errors.jl")
include("promotion.jl")
include("operators.jl")
include("functions.jl")
include("tuples.jl")
include("tuple_functions.jl")
include("unit_range.jl")
include("vector_growth.jl")
include("named_tuples.jl")
include("pairs.jl")
include("missing.jl")
include("skip_missing.jl")
include("pointers.jl")
include("gc.jl")
include("retry.jl")

export getproperty, setproperty!, convert, oftype, identity, ifelse, esc, gensym, Val, Pair, =>, Colon, (:),
    Vector, Matrix, VecOrMat, AbstractVector, AbstractMatrix, AbstractVecOrMat, DenseVector, DenseMatrix,
    DenseVecOrMat, Dims, IO, AbstractDict, AbstractSet, AbstractRange, OrdinalRange, AbstractUnitRange, UnitRange,
    IndexStyle, IndexLinear, IndexCartesian, LazyString,
    DimensionMismatch, InexactError, DomainError, DivideError, OverflowError, AssertionError, KeyError, EOFError,
    MissingException, error, rethrow, retry, ExponentialBackOff,
    @inline, @noinline, @inbounds, @boundscheck, @generated, @eval, @assert, @simd, @isdefined, @static,
    @nospecialize, @specialize, @goto, @label, @gensym, @NamedTuple, @Kwargs, @something, @coalesce, @__MODULE__,
    promote, promote_type, promote_rule,
    !, !==, ≡, ≢, ==, !=, ≠, <, <=, ≤, >, >=, ≥, >:, +, -, *, /, \, ^, ÷, %, &, |, ~, ⊻, xor,
    ⊼, nand, ⊽, nor, <<, >>, >>>,
    isequal, isless, isunordered, cmp, min, max, minmax, in, ∈, ∉, ∋, ∌,
    ∘, |>, ComposedFunction, Returns, splat,
    iterate, length, size, eltype, getindex, setindex!, firstindex, lastindex, first, last, step, isempty, keys,
    values, pairs, haskey, get, merge, empty, axes, eachindex, nextind, prevind,
    ntuple, map, foreach, filter, reverse, circshift, sum, prod, minimum, maximum, any, all, count, foldl, foldr,
    reduce, mapreduce, findfirst, findlast,
    push!, pop!, pushfirst!, popfirst!, insert!, deleteat!, append!, resize!, sizehint!, empty!,
    Missing, missing, ismissing, skipmissing, coalesce, nonmissingtype, Some, something, isnothing,
    C_NULL, Cvoid, Cchar, Cuchar, Cshort, Cushort, Cint, Cuint, Clong, Culong, Clonglong, Culonglong, Cintmax_t,
    Cuintmax_t, Csize_t, Cssize_t, Cptrdiff_t, Coff_t, Cwchar_t, Cfloat, Cdouble, Cstring,
    pointer, pointer_from_objref, unsafe_load, unsafe_store!, unsafe_copyto!, isassigned,
    GC, finalizer, finalize
