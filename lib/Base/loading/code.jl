# Evaluating files and text. The loader gives each module its own one-argument `eval` and `include`.

eval(mod::Module, ex) = Core.eval(mod, ex)
include(mod::Module, path::AbstractString) = Core.include(mod, String(path))

"""
    include_string(mod, code, filename="string")

Evaluate all of `code` in `mod`, and return the last value.
"""
include_string(mod::Module, code::AbstractString, filename::AbstractString="string") =
    Core.include_text(mod, String(code), String(filename))

include_stdin() = include_string(Main, read(stdin, String), "stdin")

"""
    evalfile(path, args=String[])

Evaluate a file in a module of its own, whose `ARGS` is `args`, and return the last value.
"""
function evalfile(path::AbstractString, args::Vector{String}=String[])
    mod = Core.eval(Module(), :(module __anon__ end))
    Core.eval(mod, :(const ARGS = $args))
    return include(mod, path)
end

Module(name::Symbol=:anonymous, std_imports::Bool=true, default_names::Bool=true) = Core.module_new(name, std_imports)

function source_path(default="")
    path = Core.included_path()
    return path === nothing ? default : path
end

throw_unreadable(path::String, code::Int) = throw(SystemError("opening file " * repr(path), Int32(code)))

# Nothing is precompiled: a package is evaluated when it is loaded, and a method compiled when it is hot.
__precompile__(::Bool=true) = nothing
include_dependency(path::AbstractString; track_content::Bool=true) = nothing
