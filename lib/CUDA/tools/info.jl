# Describing the backend and what it needs.

function host_tools()
    size = 4096
    compiler, cache = Base.zeros(UInt8, size), Base.zeros(UInt8, size)
    @native find_host_tools(compiler::Ptr{UInt8}, cache::Ptr{UInt8}, size::Csize_t)::Cvoid
    return unsafe_string(pointer(compiler)), unsafe_string(pointer(cache))
end

function describe_backend()
    functional() || return "none (" * unsafe_string(@native devices_error_message(all_devices()::Handle)::Cstring) * ")"
    is_cpu() || return "cuda ($(name(device())))"
    reason = unsafe_string(@native devices_why_cpu(all_devices()::Handle)::Cstring)
    return "cpu ($(isempty(reason) ? "asked for" : reason))"
end

short_version(v::VersionNumber, otherwise::String) = v.major == 0 ? otherwise : "$(v.major).$(v.minor)"

function print_info(io::IO=stdout)
    compiler, cache = host_tools()
    println(io, "Backend: ", describe_backend())
    println(io, "NVRTC: ", short_version(runtime_version(), "not found (install the CUDA toolkit, or set KILN_NVRTC)"))
    println(io, "Driver: ", short_version(driver_version(), "not in use"))
    println(io, "C compiler: ", isempty(compiler) ? "not found (install gcc, or set KILN_CC)" : compiler)
    println(io, "Cache: ", isempty(cache) ? "none (set KILN_CACHE_DIR to a folder that only you can write)" : cache)
end

"Print the backend, its compilers and its devices."
function versioninfo(io::IO=stdout)
    print_info(io)
    println(io, "\n", ndevices(), ndevices() == 1 ? " device:" : " devices:")
    for d in devices()
        use, v = memory_use(d), capability(d)
        println(io, "  ", d.ordinal, ": ", name(d), " (sm_", v.major, v.minor, ", ", Base.format_bytes(use.free), " / ",
                Base.format_bytes(use.total), " available)")
        println(io, "     Float64 runs at 1/", attribute(d, DEVICE_ATTRIBUTE_SINGLE_TO_DOUBLE_PRECISION_PERF_RATIO), " of Float32's speed")
    end
end
