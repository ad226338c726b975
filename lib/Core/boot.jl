# The part of Core that is written in Julia: its aliases, its exports, and the exceptions that C throws.
# Base does not exist yet, so nothing here has operators, macros or `a.b`.

export Core, Main,
    Any, Type, DataType, Union, UnionAll, TypeVar, Tuple, NTuple, NamedTuple, Vararg, Nothing, nothing,
    Symbol, Module, Method, Function, AbstractString, String, AbstractChar, Char,
    Number, Real, AbstractFloat, Integer, Signed, Unsigned, Bool, Float16, Float32, Float64,
    Int, Int8, Int16, Int32, Int64, Int128, UInt, UInt8, UInt16, UInt32, UInt64, UInt128,
    Ref, Ptr, AbstractArray, DenseArray, Array, Memory, UndefInitializer, undef,
    Expr, QuoteNode, LineNumberNode, GlobalRef,
    Exception, ErrorException, ArgumentError, TypeError, BoundsError, UndefVarError, UndefRefError, UndefKeywordError,
    FieldError, MethodError, StackOverflowError, OutOfMemoryError, InterruptException,
    ===, <:, typeof, isa, typeassert, throw, tuple, nfields, fieldtype, getfield, setfield!, isdefined,
    getglobal, setglobal!, applicable, invoke, invokelatest

const Int = Int64
const UInt = UInt64
const NTuple{N,T} = Tuple{Vararg{T,N}}
const nothing = new(Nothing)

struct UndefInitializer end
const undef = UndefInitializer()

struct ErrorException <: Exception
    msg::AbstractString
end

struct ArgumentError <: Exception
    msg::AbstractString
end

struct TypeError <: Exception
    func::Symbol
    context::Union{AbstractString,Symbol}
    expected::Any
    got::Any
end
TypeError(func, expected, got) = TypeError(func, "", expected, got)

struct BoundsError <: Exception
    a::Any
    i::Any
    BoundsError() = new()
    BoundsError(a) = new(a)
    BoundsError(a, i) = new(a, i)
end

struct UndefVarError <: Exception
    var::Symbol
    scope::Any
    UndefVarError(var::Symbol) = new(var)
    UndefVarError(var::Symbol, scope) = new(var, scope)
end

struct UndefKeywordError <: Exception
    var::Symbol
end

struct FieldError <: Exception
    type::Any
    field::Symbol
end

struct MethodError <: Exception
    f
    args
    world
end
MethodError(f, args) = MethodError(f, args, 0xffffffffffffffff)

struct ParseError <: Exception
    msg::AbstractString
    is_incomplete::Bool
end
ParseError(msg) = ParseError(msg, false)

struct KernelCompileError <: Exception
    msg::AbstractString
end

# The host type that a kernel's argument type may stand for, or `nothing`. lib/CUDA gives it its method.
function stand_in end

# What a kernel calls for a slice that may stay lazy, and for its reader: see src/opt/slices.c.
function defer end
function consume end

# The same for one that is given a name: see src/opt/postpone.c.
function postpone end
function lazily end
function sample end

struct UndefRefError <: Exception end
struct StackOverflowError <: Exception end
struct OutOfMemoryError <: Exception end
struct InterruptException <: Exception end
