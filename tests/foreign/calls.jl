println(ccall(:strlen, Csize_t, (Cstring,), "héllo"), " ", ccall(:abs, Cint, (Cint,), -3))
println(ccall((:hypot, "libm.so.6"), Cdouble, (Cdouble, Cdouble), 3, 4), " ", @ccall(ldexpf(1.5f0::Cfloat, 2::Cint)::Cfloat))
println(ccall(:atoi, Cint, (Cstring,), "-7"))

struct Division
    quotient::Clong
    remainder::Clong
end
println(ccall(:ldiv, Division, (Clong, Clong), 17, 5), " ", ccall(:div, NTuple{2,Cint}, (Cint, Cint), -17, 5))

exponent_of = Ref{Cint}(0)
println(ccall(:frexp, Cdouble, (Cdouble, Ref{Cint}), 48.0, exponent_of), " ", exponent_of[])

buffer = zeros(UInt8, 32)
count = @ccall snprintf(buffer::Ptr{UInt8}, 32::Csize_t, "%d %s %.1f"::Cstring; 5::Cint, "and"::Cstring, 2.5::Cdouble)::Cint
println(String(buffer[1:count]))

using Libdl
libm = dlopen("libm.so.6")
cube_root = dlsym(libm, :cbrt)
println(ccall(cube_root, Cdouble, (Cdouble,), 8), " ", @ccall($cube_root(64::Cdouble)::Cdouble))
println(dlsym(libm, :no_such_function; throw_error=false), " ", dlopen("libnosuch"; throw_error=false))
println(basename(dlpath(libm)), " ", unsafe_load(cglobal(:timezone, Clong)) isa Clong, " ", cglobal((:cbrt, "libm.so.6")) == cube_root)

# C sees a mutable struct's fields through a Ref.
mutable struct Moment
    seconds::Clong
    microseconds::Clong
end
moments = [Moment(0, 0) for _ in 1:3]
ccall(:gettimeofday, Cint, (Ref{Moment}, Ptr{Cvoid}), moments[1], C_NULL)
ccall(:gettimeofday, Cint, (Ptr{Moment}, Ptr{Cvoid}), Ref(moments[2]), C_NULL)
ccall(:gettimeofday, Cint, (Ref{Moment}, Ptr{Cvoid}), Ref(moments, 3), C_NULL)
println([moment.seconds > 10^9 for moment in moments])
