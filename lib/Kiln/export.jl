# `kiln export`: a header, and for each kernel a source file that holds all that it needs.

struct Generated
    prelude::String
    code::String
    runtime::String
    entry::String
    params::Vector{Any}  # (argument, offset, size)
    throws::Vector{Any}  # (exception type, place)
    static_shared_bytes::Int
    frame_bytes::Int
    is_convergent::Bool
    uses_scratch::Bool
end

c_byte(byte::UInt8) = 0x20 <= byte < 0x7f && !(Char(byte) in "\"\\?") ? string(Char(byte)) : "\\" * string(byte; base=8, pad=3)
c_string(text::String) = '"' * join(map(c_byte, codeunits(text))) * '"'
c_comment(text::String) = "/* " * replace(text, "*/" => "* /", "/*" => "/ *", r"[\s\\]+" => " ", "??" => "? ?") * " */"

function launch_prototype(kernel::Export, stem::String)
    parameters = ["$(stem)_grid grid"; [declaration(leaf) for leaf in kernel.leaves if leaf.fixed === nothing]]
    return "const char *$(kernel.name)_launch(" * join(parameters, ", ") * ")"
end

finish_prototype(kernel::Export) = "const char *$(kernel.name)_finish(void *stream)"

function header(kernels::Vector{Export}, stem::String)
    declarations = ("$(c_comment(k.text))\n$(launch_prototype(k, stem));\n$(finish_prototype(k));\n" for k in kernels)
    return """
        /* Kernels written out by `kiln export`.
         *
         * NAME_launch starts a kernel. NAME_finish waits for the stream, and reports what any launch of that kernel
         * has thrown since. Each gives NULL, or a message. An array is a pointer and its sizes, column-major. */
        #ifndef $(uppercase(stem))_EXPORTED_H
        #define $(uppercase(stem))_EXPORTED_H

        #include <stdbool.h>
        #include <stddef.h>
        #include <stdint.h>

        #ifdef __cplusplus
        extern "C" {
        #endif

        typedef struct {
            unsigned blocks[3], threads[3]; /* a 0 after the first stands for 1 */
            size_t shared_bytes;
            void *stream; /* a cudaStream_t; unused on the CPU */
        } $(stem)_grid;

        $(join(declarations, '\n'))
        #ifdef __cplusplus
        }
        #endif

        #endif
        """
end

function launch_body(kernel::Export, generated::Generated, for_gpu::Bool)
    passed = [only(leaf for leaf in kernel.leaves if (leaf.argument, leaf.offset) == param[1:2]) for param in generated.params]
    lines = ["$(declaration(leaf)) = $(leaf.fixed);" for leaf in passed if leaf.fixed !== nothing]
    append!(lines, ["(void)$(leaf.name);" for leaf in kernel.leaves if leaf.fixed === nothing && !(leaf in passed)])
    if for_gpu
        push!(lines, "void *kiln_params[] = {" * join(["0"; ["&" * leaf.name for leaf in passed]], ", ") * "};")
    else
        copies, used = String[], 0
        for (leaf, (_, _, size)) in zip(passed, generated.params)
            used = cld(used, size) * size
            push!(copies, "memcpy(kiln_params + $used, &$(leaf.name), $size);")
            used += size
        end
        push!(lines, "char kiln_params[$(max(used, 1))] __attribute__((aligned(16))) = {0};", copies...)
    end
    return join(("    $line\n" for line in [lines; "return kiln_start(grid, kiln_params);"]))
end

function settings(generated::Generated, for_gpu::Bool)
    shared = """
        #define KILN_SCRATCH_BYTES $(generated.uses_scratch ? CUDA.DEFAULT_SCRATCH_BYTES : 0)
        #define KILN_STATIC_SHARED_BYTES $(generated.static_shared_bytes)
        #define KILN_FRAME_BYTES $(generated.frame_bytes)
        """
    for_gpu && return shared * "#define KILN_LAUNCH_BOUNDS\n#pragma nv_diag_suppress 177, 550 // what is left unused\n"
    return shared * """
        #define KILN_IS_CONVERGENT $(Int(generated.is_convergent))
        #define KILN_HAS_VECTOR_MATH 0
        #pragma GCC optimize("no-strict-aliasing")
        #pragma GCC diagnostic ignored "-Wunused-label"
        #pragma GCC diagnostic ignored "-Wunused-variable"
        #pragma GCC diagnostic ignored "-Wunused-but-set-variable"
        #pragma GCC diagnostic ignored "-Wunused-function"
        #pragma GCC diagnostic ignored "-Wunused-parameter"
        """
end

# Each run of `#line` directives for one line becomes a comment that quotes it.
function with_julia_lines(code::String)
    previous = ""
    return replace(code, r"^#line \d+ \".*\"\n"m => function (directive)
        directive == previous && return ""
        previous = directive
        _, number, quoted = split(chomp(directive), ' '; limit=3)
        path = unescape_string(quoted[2:end-1])
        text = isfile(path) ? strip(get(readlines(path), parse(Int, number), "")) : ""
        return "    " * c_comment("$(basename(path)):$number: $text") * "\n"
    end)
end

# NVRTC takes every function for a device function, and nvcc has to be told.
function kernel_code(generated::Generated, entry::String, for_gpu::Bool)
    code = replace(with_julia_lines(generated.code), Regex("\\b$(generated.entry)\\(") => entry * "(")
    text = generated.prelude * code
    return for_gpu ? replace(text, r"^static (?!__device__)"m => "static __device__ ") : text
end

function source(kernel::Export, stem::String, for_gpu::Bool)
    generated = Generated(Core.kernel_export(for_gpu, kernel.signature)...)
    occursin("kiln_barrier_grid(", generated.code) && error("`kiln export` cannot launch a kernel that synchronises its grid")
    !for_gpu && occursin("kiln_warp_", generated.code) && error("`kiln export` writes warp operations only with --target=cuda")
    headers = for_gpu ? ("stdio",) : ("stdarg", "stdio", "stdlib", "string", "ucontext")
    messages = ("    $(c_string("$(nameof(T)) at $(basename(place))")),\n" for (T, place) in generated.throws)
    return """
        $(c_comment(kernel.text * ", written out by `kiln export`. The kernel follows its prelude; the launch comes last."))
        #include "$stem.h"

        $(join("#include <$name.h>\n" for name in headers))
        $(settings(generated, for_gpu))
        $(kernel_code(generated, kernel.name * "_kernel", for_gpu))
        #define KILN_ENTRY $(kernel.name)_kernel
        typedef $(stem)_grid KilnGrid;
        static const char *const kiln_messages[] = {
        $(join(messages))    0};

        $(generated.runtime)
        $(launch_prototype(kernel, stem))
        {
        $(launch_body(kernel, generated, for_gpu))}

        $(finish_prototype(kernel))
        {
            return kiln_finish(stream);
        }
        """
end

function export_kernels(target::String, prefix::String, file::String, signatures::String...)
    isempty(prefix) && (prefix = replace(first(splitext(basename(file))), r"[- .]" => '_'))
    stem, for_gpu = basename(prefix), target == "cuda"
    is_c_name(stem * "_grid") || throw(ArgumentError("`$stem` cannot start a name in C: choose another with -o"))
    Base.include(Main, file)
    kernels = Export[invokelatest(Export, text) for text in signatures]
    allunique(kernel.name for kernel in kernels) ||
        throw(ArgumentError("two kernels have one name: choose others, as in 'name = f(x::Int)'"))
    files = ["$(prefix)_$(kernel.name).$(for_gpu ? "cu" : "c")" => invokelatest(source, kernel, stem, for_gpu) for kernel in kernels]
    for (path, text) in [prefix * ".h" => header(kernels, stem); files]
        write(path, text)
        println(path)
    end
end
