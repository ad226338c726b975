# Showing what the compiler makes of a kernel.

# The GPU to show code for: the device, or an H100 if kernels run on the CPU.
shown_capability() = (v = capability(device()); Int(10 * v.major + v.minor))

stage_text(stage::Symbol, options::CompileOptions, types::Tuple) =
    stage === :sass ? disassemble(stage_text(:cubin, options, types)) : Core.kernel_text(stage, options, shown_capability(), types...)

function find_disassembler()
    for root in (get(ENV, "CUDA_HOME", ""), get(ENV, "CUDA_PATH", ""), "/usr/local/cuda", "/opt/cuda")
        path = joinpath(root, "bin", "nvdisasm")
        !isempty(root) && isfile(path) && return path
    end
    found = Sys.which("nvdisasm")
    found === nothing && error("showing SASS needs `nvdisasm`, which was not found. Install the CUDA toolkit's, and put it on the PATH")
    return found
end

function disassemble(cubin::String)
    program = find_disassembler()
    return mktemp() do path, file
        write(file, cubin)
        close(file)
        read(Cmd([program, "--print-code", path]), String)
    end
end

# Calls `report(options, types)` for each different kernel that `f()` compiles or launches.
function watch_kernels(report, f)
    seen, outer = Any[], PROCESS.on_compile
    PROCESS.on_compile = function (options, types)
        (options, types) in seen && return
        push!(seen, (options, types))
        report(options, types)
    end
    try
        f()
    finally
        PROCESS.on_compile = outer
    end
    isempty(seen) && error("no kernels executed while evaluating the given expression")
    return nothing
end

# The remaining keywords choose among forms of output that Kiln has only one of.
function show_stage(stage::Symbol, f; io::IO=stdout, options...)
    watch_kernels((chosen, types) -> println(io, stage_text(stage, chosen, types)), f)
end

# Generated C takes the place of LLVM's IR.
const STAGES = (lowered=:lowered, warntype=:inferred, typed=:optimised, llvm=:source, ptx=:ptx, sass=:sass)

keyword_arguments(options::Tuple) =
    Any[isexpr(option, :(=)) ? Expr(:kw, option.args[1], esc(option.args[2])) : error("expected `name=value`, not `$option`")
        for option in options]

for (name, stage) in pairs(STAGES)
    show_code = Symbol(:code_, name)
    @eval begin
        macro $(Symbol(:device_code_, name))(args...)
            return :(show_stage($($(QuoteNode(QuoteNode(stage)))), () -> $(esc(args[end])); $(keyword_arguments(Base.front(args))...)))
        end

        $show_code(f, types; options...) = $show_code(stdout, f, types; options...)
        $show_code(io::IO, f, types; options...) =
            println(io, stage_text($(QuoteNode(stage)), default_options(), (Core.Typeof(f), (types isa Type ? types.parameters : types)...)))
    end
end

function write_stages(f; dir::AbstractString)
    mkpath(dir)
    count = Ref(0)
    watch_kernels(f) do options, types
        stem = joinpath(dir, "kernel_$(count[] += 1)")
        for (stage, ending) in ((:lowered, "lowered"), (:inferred, "inferred"), (:optimised, "typed"), (:source, is_cpu() ? "c" : "cu"))
            write("$stem.$ending", stage_text(stage, options, types))
        end
        runtime_version() > v"0" && write("$stem.ptx", stage_text(:ptx, options, types))
    end
end

"""
    @device_code dir=folder expression

Write each stage of each kernel that the expression launches to a file.
"""
macro device_code(args...)
    return :(write_stages(() -> $(esc(args[end])); $(keyword_arguments(Base.front(args))...)))
end

return_type(f, ::Type{TT}) where {TT<:Tuple} = Core.return_type(f, TT, backend())
