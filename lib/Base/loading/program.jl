# A program's arguments, its entry point and its end. The `kiln` command and kiln.h call most of this.

"The command line's arguments after the program's name."
const ARGS = String[]

"The script's path, as the command line gave it."
PROGRAM_FILE::String = ""

is_interactive::Bool = false

"Whether the REPL is running."
isinteractive() = is_interactive

# Holds the REPL's `ans`, which a variable of that name in Main then hides.
module MainInclude
export ans
ans = nothing
end

function begin_interaction(is_terminal::Int)
    global is_interactive = is_terminal != 0
    Core.eval(Main, :(using Base.MainInclude))
end

call_in_package(package::String, name::String, args...) =
    getglobal(Core.package_find(Symbol(package)), Symbol(name))(args...)

add_argument(argument::String) = push!(ARGS, argument)
set_program_file(path::String) = (global PROGRAM_FILE = path)

const exit_hooks = Any[]

"""
    atexit(f)

Call `f()`, or `f(exit_code)`, when the program ends. The last to be registered runs first.
"""
atexit(f::Function) = (push!(exit_hooks, f); nothing)

function run_exit_hooks(code::Int)
    while !isempty(exit_hooks)
        run_exit_hook(pop!(exit_hooks), code)
    end
    objects = Core.finalizable()
    objects === nothing || foreach(finalize, objects)
    return nothing
end

function run_exit_hook(hook, code::Int)
    try
        applicable(hook, Cint(code)) ? invokelatest(hook, Cint(code)) : invokelatest(hook)
    catch
        report_uncaught(stderr, Core.current_exception()...)
    end
end

"""
    exit(code=0)

End the program, after the `atexit` hooks.
"""
exit(code::Integer=0) = Core.exit_process(Int(code))

has_entry_point::Bool = false

"""
    (@main)(args) = ...

Define `main`, and have it called with `ARGS` once the script has been evaluated. It returns the exit code, or `nothing`.
"""
macro main(signature...)
    global has_entry_point = true
    Core.eval(__module__, :(const var"#is_entry_point" = true))
    isempty(signature) && return esc(:main)
    return esc(Expr(:call, :main, signature...))
end

function run_main()
    has_entry_point && isdefined(Main, :main) || return 0
    isdefined(parentmodule(Main.main), Symbol("#is_entry_point")) || return 0
    code = Main.main(ARGS)
    code === nothing && return 0
    code isa Integer || error("the return value of `main` should be `nothing` or an exit code")
    return Int(code)
end

function error_report(exception, trace)
    io = IOBuffer()
    report_uncaught(io, exception, trace)
    return String(take!(io))
end

show_line(x) = (show(stdout, x); println())
show_tree(ex) = (Meta.show_sexpr(without_lines(ex)); println())
show_source(ex) = println(without_lines(ex))
without_lines(ex) = ex isa Expr ? remove_linenums!(copy(ex)) : ex
convert_exactly(::Type{T}, x) where {T} = convert(T, x)::T
plain_string(x) = String(string(x))::String

const OPTIONAL_LIBRARIES = (
    ("BLAS", ("libopenblas.so.0",), "libopenblas0"),
    ("MPI", ("libmpi.so.40", "libmpich.so.12", "libmpi.so.12"), "openmpi-bin or mpich"),
    ("Line editing", ("libedit.so.2",), "libedit2"),
    ("Plots", ("libcairo.so.2",), "libcairo2"),
    ("Animations", ("libgif.so.7",), "libgif7"),
)

# For `kiln --info`.
function print_info(version::String)
    println("Kiln ", version, ", for Julia ", VERSION)
    call_in_package("CUDA", "print_info", stdout)
    Libdl = Core.package_require(:Libdl)
    for (purpose, files, package) in OPTIONAL_LIBRARIES
        found = filter(!=(C_NULL), [Libdl.dlopen_e(file) for file in files])
        absent = "not found (no $(join(files, " or ")); on Debian, install $package)"
        println(purpose, ": ", isempty(found) ? absent : Libdl.dlpath(found[1]))
    end
end
