"Questions about types, methods, variables and the system."
module InteractiveUtils

import Base: subtypes, supertypes

export subtypes, supertypes, methodswith, varinfo, versioninfo, @which
export code_lowered, code_typed, code_warntype, code_llvm, code_native
export @code_lowered, @code_typed, @code_warntype, @code_llvm, @code_native

include("listings.jl")

function versioninfo(io::IO=stdout; verbose::Bool=false)
    cpus = Sys.cpu_info()
    println(io, "Kiln, following Julia Version ", VERSION, "\nPlatform Info:\n  OS: ", Sys.KERNEL,
            " (", Sys.MACHINE, ')')
    println(io, "  CPU: ", length(cpus), " × ", cpus[1].model, "\n  WORD_SIZE: ", Sys.WORD_SIZE)
    verbose && println(io, "  Memory: ", Base.format_bytes(Sys.total_memory()), " (",
                       Base.format_bytes(Sys.free_memory()), " free)")
    println(io, "Threads: ", Threads.nthreads(), " default (on ", Sys.CPU_THREADS, " virtual cores)")
end

method_called(f, args...; keywords...) = which(f, Tuple{map(Core.Typeof, args)...})

"The method that a call would run."
macro which(ex)
    ex isa Symbol && return :(which($__module__, $(QuoteNode(ex))))
    Meta.isexpr(ex, :ref) && (ex = Expr(:call, getindex, ex.args...))
    Meta.isexpr(ex, :call) || error("@which needs a call, an indexing expression or a name")
    esc(Expr(:call, method_called, filter(arg -> !Meta.isexpr(arg, :parameters), ex.args)...))
end

"The methods of `f`, or of a module's exported functions, that name `T` as an argument's type."
function methodswith(T::Type, f::Base.Callable; supertypes::Bool=false)
    names_it(declared) = declared isa Type && declared !== Any && (supertypes ? T <: declared : T == declared)
    filter(m -> any(names_it, Base.declared_types(m)), collect(methods(f)))
end

function methodswith(T::Type, home::Module=Main; supertypes::Bool=false)
    functions = (getglobal(home, name) for name in names(home) if isdefined(home, name))
    Method[m for f in functions if f isa Function for m in methodswith(T, f; supertypes)]
end

"A table of a module's variables."
function varinfo(home::Module=Main, pattern::Regex=r"")
    shown = filter(name -> isdefined(home, name) && occursin(pattern, String(name)) && Base.isidentifier(name),
                   names(home; all=home === Main))
    width = maximum(length ∘ String, shown; init=4)
    Text(join((rpad("name", width) * "  summary",
               ("$(rpad(name, width))  $(summary(getglobal(home, name)))" for name in shown)...), '\n'))
end

end
