# PTX from elsewhere runs on a GPU, and is refused by name on the CPU.
using CUDA

const PTX = """
.version 7.0
.target sm_75
.address_size 64
.visible .global .u32 bias;
.visible .entry store(.param .u64 out, .param .u32 value) {
    .reg .u64 address;
    .reg .u32 x, y;
    ld.param.u64 address, [out];
    ld.param.u32 x, [value];
    ld.global.u32 y, [bias];
    add.u32 x, x, y;
    st.u32 [address], x;
    ret;
}
"""

function runs()
    mod, out = CuModule(PTX), CUDA.zeros(Int32, 1)
    CuGlobal{Int32}(mod, "bias")[] = 2
    cudacall(CuFunction(mod, "store"), (CuPtr{Int32}, Int32), out, 40)
    return Array(out) == [42]
end

is_refused() = try runs() && false catch e occursin("need a GPU", e.message) end

println(CUDA.backend() === :cuda ? runs() : is_refused())
