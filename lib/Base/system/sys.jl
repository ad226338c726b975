# Facts about the machine.

module Sys

import Base: isexecutable, isreadable, iswritable
using Core: CPU_THREADS, CPU_NAME

export CPU_THREADS, CPU_NAME, WORD_SIZE, ARCH, KERNEL, MACHINE, cpu_info, cpu_summary, free_memory, total_memory
export loadavg, uptime, which, islinux, isunix, isapple, iswindows, isbsd

const WORD_SIZE = 64
const KERNEL = :Linux
const ARCH = Core.ARCH
const MACHINE = string(ARCH, "-linux-gnu")

islinux(os::Symbol=KERNEL) = os === :Linux
iswindows(os::Symbol=KERNEL) = os === :Windows || os === :NT
isapple(os::Symbol=KERNEL) = os === :Apple || os === :Darwin
isfreebsd(os::Symbol=KERNEL) = os === :FreeBSD
isopenbsd(os::Symbol=KERNEL) = os === :OpenBSD
isnetbsd(os::Symbol=KERNEL) = os === :NetBSD
isbsd(os::Symbol=KERNEL) = isapple(os) || isfreebsd(os) || isopenbsd(os) || isnetbsd(os)
isunix(os::Symbol=KERNEL) = islinux(os) || isbsd(os)

# The values of the "name: value" lines with this name in a file under /proc.
function proc_values(path::String, name::String)
    fields = (strip.(split(line, ':'; limit=2)) for line in eachline(path))
    String[field[2] for field in fields if field[1] == name]
end

proc_bytes(path::String, name::String) = 1024 * parse(UInt64, split(only(proc_values(path, name)))[1])

total_memory() = proc_bytes("/proc/meminfo", "MemTotal")
free_memory() = proc_bytes("/proc/meminfo", "MemAvailable")
total_physical_memory() = total_memory()
free_physical_memory() = free_memory()
maxrss() = proc_bytes("/proc/self/status", "VmHWM")
uptime() = parse(Float64, split(readline("/proc/uptime"))[1])
loadavg() = parse.(Float64, split(readline("/proc/loadavg"))[1:3])

struct CPUinfo
    model::String
    speed::Int32 # in MHz
end

function cpu_info()
    count = length(proc_values("/proc/cpuinfo", "processor"))
    models, speeds = proc_values("/proc/cpuinfo", "model name"), proc_values("/proc/cpuinfo", "cpu MHz")
    [CPUinfo(get(models, i, "unknown"), round(Int32, parse(Float64, get(speeds, i, "0")))) for i in 1:count]
end

Base.show(io::IO, cpu::CPUinfo) = print(io, cpu.model, ": ", cpu.speed, " MHz")
cpu_summary(io::IO=stdout, cpus::AbstractVector{CPUinfo}=cpu_info()) = foreach(cpu -> println(io, cpu), cpus)

function which(program::AbstractString)
    for folder in ('/' in program ? [""] : split(get(ENV, "PATH", ""), ':'))
        path = abspath(folder, program)
        isfile(path) && isexecutable(path) && return path
    end
    nothing
end

end
