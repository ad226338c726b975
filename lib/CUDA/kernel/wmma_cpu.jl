# WMMA on the CPU. Counting from 0, a lane holds row `lane % M` of A, column `lane % N` of B, and of that column of the
# result the eight rows from `8 * (lane ÷ N)`. So a product only has to fetch rows of A from other lanes.

@inline lane() = Int(thread_offset()) & 31

@inline position(::Type{ColMajor}, row::Int, column::Int, stride::Int) = row + column * stride + 1
@inline position(::Type{RowMajor}, row::Int, column::Int, stride::Int) = column + row * stride + 1

@inline place(::Type{MatrixA}, i::Int, ::Type{Config{M,N,K,D}}) where {M,N,K,D} = (lane() % M, i - 1)
@inline place(::Type{MatrixB}, i::Int, ::Type{Config{M,N,K,D}}) where {M,N,K,D} = (i - 1, lane() % N)
@inline place(::Type{Accumulator}, i::Int, ::Type{Config{M,N,K,D}}) where {M,N,K,D} = (8 * (lane() ÷ N) + i - 1, lane() % N)

# A load or store is one step of the whole warp, so it comes between the lanes' other accesses.
@noinline function cpu_load(::Type{Use}, p::LLVMPtr, stride::Int, ::Type{L}, ::Type{C}) where {Use,L,C}
    sync_warp()
    x = ntuple(i -> unsafe_load(p, position(L, place(Use, i, C)..., stride)), Val(Use === Accumulator ? 8 : 16))
    sync_warp()
    return x
end

@noinline function cpu_store(p::LLVMPtr, x::Tuple, stride::Int, ::Type{L}, ::Type{C}) where {L,C}
    sync_warp()
    for i in 1:8
        unsafe_store!(p, x[i], position(L, place(Accumulator, i, C)..., stride))
    end
    sync_warp()
end

@noinline function add_row_product(start::Accumulated, a::NTuple{8,UInt32}, b::NTuple{16,Float16}, row::Int, ::Type{D}) where {D}
    total, fetched = Float32(start), elements_of(shfl_sync(FULL_MASK, a, row + 1))
    for k in 1:16
        total += Float32(fetched[k]) * Float32(b[k])
    end
    return D(total)
end

@inline function cpu_mma(a::Tuple, b::Tuple, c::Tuple, C::Type{Config{M,N,K,D}}) where {M,N,K,D}
    words, first_row = registers_of(a), place(Accumulator, 1, C)[1]
    return ntuple(i -> add_row_product(c[i], words, b, first_row + i - 1, D), Val(8))
end
