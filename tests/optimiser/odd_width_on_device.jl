# expect: a CuArray can't hold Sample, a primitive type of an odd width
# Inside a tuple, such a primitive has the same place on the device as on the host.

using CUDA

primitive type Sample 24 end
samples = [reinterpret(Sample, (0x01, 0x02, last)) for last in 0x01:0x03]
@assert sizeof(samples) == 12

tag(wrapped) = (0x01, wrapped[1], 0x07)
@assert Array(tag.(CuArray(tuple.(samples)))) == tag.(tuple.(samples))

CuArray(samples) # <- here
