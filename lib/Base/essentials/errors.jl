# The exceptions that several areas throw, `error` and `@assert`.

struct DimensionMismatch <: Exception
    msg::AbstractString
end
DimensionMismatch() = DimensionMismatch("")

# `args` is the type that was wanted, then the value.
struct InexactError <: Exception
    func::Symbol
    args::Any
    InexactError(func::Symbol, args...) = new(func, args)
end

struct DomainError <: Exception
    val::Any
    msg::AbstractString
end
DomainError(val) = DomainError(val, "")

struct OverflowError <: Exception
    msg::AbstractString
end

struct AssertionError <: Exception
    msg::AbstractString
end
AssertionError() = AssertionError("")

struct KeyError <: Exception
    key
end

struct MissingException <: Exception
    msg::AbstractString
end

struct DivideError <: Exception end
struct EOFError <: Exception end

error(message::AbstractString) = throw(ErrorException(message))
error(parts...) = throw(ErrorException(string(parts...)))

rethrow() = Core.rethrow()
rethrow(e) = Core.rethrow(e)

# A kernel cannot allocate a string, so the host puts its messages together.
@device string(parts...) = LazyString(parts...)

macro assert(condition, messages...)
    message = if nfields(messages) == 0
        # The library's own assertions may come before syntax can be printed.
        __module__ === Base ? "an assertion in Base failed" : string(condition)
    else
        text = getfield(messages, 1)
        text isa String ? text : Expr(:call, GlobalRef(Base, :string), esc(text))
    end
    return :($(esc(condition)) ? nothing : throw(AssertionError($message)))
end
