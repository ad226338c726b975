# Textures are indexed by real numbers, inside and outside their data.
using CUDA

function sampled(texture, places...)
    out = CuArray{eltype(texture)}(undef, length(places))
    fetch!(out, t::CuDeviceTexture, places) = (out[threadIdx().x] = t[places[threadIdx().x]...]; nothing)
    @cuda threads=length(places) fetch!(out, texture, places)
    return Array(out)
end

line = CuTextureArray(Float32[10, 20, 40, 80])
linear = CUDA.LinearInterpolation()
println(sampled(CuTexture(line), -3.0, 1.4, 1.6, 9.0))
println(sampled(CuTexture(line; interpolation=linear, address_mode=CUDA.ADDRESS_MODE_BORDER), 0.5, 1.0, 2.25, 5.0))
for address_mode in (CUDA.ADDRESS_MODE_WRAP, CUDA.ADDRESS_MODE_MIRROR)
    println(sampled(CuTexture(line; address_mode, normalized_coordinates=true), -0.1, 0.3, 1.1, 1.3))
end
println(sampled(CuTexture(CuArray([(1f0, 0f0) (2f0, 0f0); (3f0, 8f0) (4f0, 8f0)]); interpolation=linear), (1.5, 1.5), (1.25, 2.0)))

out = CUDA.zeros(2)
broadcast!((x, t) -> t[x], out, CuArray([1.5f0, 3.5f0]), Ref(CuTexture(line; interpolation=linear)))
println(Array(out), " ", try CuTexture(CuArray([1, 2]); interpolation=linear) catch e; e.msg end)
