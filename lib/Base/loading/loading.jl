# Loading code, the life of a program, docstrings, and calls to and from C.

include("program.jl")
include("code.jl")
include("packages.jl")
include("extensions.jl")
include("docs.jl")
include("foreign.jl")

export ARGS, PROGRAM_FILE, atexit, exit, isinteractive, @main, include_string, evalfile, include_dependency,
    __precompile__, LOAD_PATH, DEPOT_PATH, pathof, pkgdir, pkgversion,
    Docs, @ccall, @cfunction, cglobal
