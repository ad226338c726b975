# What can come of one test.

abstract type Result end

struct Pass <: Result
    test_type::Symbol
    orig_expr::Any
    value::Any
end

# `details` holds the lines that say what went wrong.
struct Fail <: Result
    test_type::Symbol
    orig_expr::Any
    details::String
    source::LineNumberNode
end

struct Error <: Result
    test_type::Symbol
    orig_expr::Any
    details::String
    source::LineNumberNode
end

struct Broken <: Result
    test_type::Symbol
    orig_expr::Any
end

function Base.show(io::IO, result::Pass)
    printstyled(io, "Test Passed"; bold=true, color=:green)
    result.test_type === :test_throws &&
        print(io, result.value isa String ? "\n     Message: $(repr(result.value))" : "\n      Thrown: $(typeof(result.value))")
end

function Base.show(io::IO, result::Broken)
    printstyled(io, "Test Broken"; bold=true, color=:yellow)
    print(io, result.test_type === :skipped ? "\n  Skipped: " : "\n  Expression: ", result.orig_expr)
end

function Base.show(io::IO, result::Union{Fail,Error})
    printstyled(io, result isa Fail ? "Test Failed" : "Error During Test"; bold=true, color=:light_red)
    print(io, " at ", result.source.file, ':', result.source.line, '\n', result.details)
end

# The exception that is being handled, with its trace, indented.
exception_text(e) = "  " * replace(sprint(showerror, e, catch_backtrace(); context=:limit => true), "\n" => "\n  ")

struct TestSetException <: Exception
    pass::Int
    fail::Int
    error::Int
    broken::Int
    errors_and_fails::Vector{Union{Fail,Error}}
end

function Base.show(io::IO, e::TestSetException)
    print(io, "Some tests did not pass: ", e.pass, " passed, ", e.fail, " failed, ", e.error,
          " errored, ", e.broken, " broken.")
end

struct FallbackTestSetException <: Exception
    msg::String
end

Base.showerror(io::IO, e::FallbackTestSetException) = print(io, e.msg)
