# Base, one folder for each area. An area's top-level code may use only the areas before it; method bodies may use any.
module Base

using Core: add_int, sub_int, mul_int, div_int, rem_int, and_int, or_int, xor_int, not_int, shl_int, shr_int,
    eq_int, lt_int, le_int, popcount_int, clz_int, ctz_int,
    add_float, sub_float, mul_float, div_float, neg_float, eq_float, lt_float, le_float,
    math, cast_number, bitcast, add_ptr

# Base gives these their constructors.
import Core: Tuple, NamedTuple, Nothing, Symbol, Module, String, AbstractChar, Char, Number, Real, AbstractFloat,
    Integer, Signed, Unsigned, Bool, Float16, Float32, Float64, Int, Int8, Int16, Int32, Int64, Int128,
    UInt, UInt8, UInt16, UInt32, UInt64, UInt128, Ref, Ptr, AbstractArray, Array, Memory,
    Expr, QuoteNode, LineNumberNode, GlobalRef, TypeVar, UnionAll

include("essentials/essentials.jl")
include("numbers/numbers.jl")
include("ranges/ranges.jl")
include("arrays/arrays.jl")
include("collections/collections.jl")
include("reflection/reflection.jl")
include("strings/strings.jl")
include("io/io.jl")
include("show/show.jl")
include("syntax/syntax.jl")
include("tasks/tasks.jl")
include("system/system.jl")
include("random/random.jl")
include("loading/loading.jl")
include("macros/macros.jl")
include("internals/internals.jl")

end
