# WMMA as PTX instructions. A register holds one Float32 or two Float16s.

@inline registers_of(x::NTuple{8,Float32}) = x
@inline registers_of(x::NTuple{Count,Float16}) where {Count} =
    ntuple(i -> UInt32(Core.bitcast(UInt16, x[2i])) << 16 | Core.bitcast(UInt16, x[2i-1]), Val(Count ÷ 2))

@inline elements_of(x::NTuple{8,Float32}) = x
@inline elements_of(x::NTuple{Count,UInt32}) where {Count} =
    ntuple(i -> Core.bitcast(Float16, (x[(i+1)÷2] >> (iseven(i) ? 16 : 0)) % UInt16), Val(2 * Count))

register_type(T::Type, count::Int) = T === Float32 ? NTuple{count,Float32} : NTuple{count ÷ 2,UInt32}
register_count(T::Type, count::Int) = fieldcount(register_type(T, count))
constraints(prefix::String, T::Type, count::Int) = join(Base.fill(prefix * (T === Float32 ? "f" : "r"), register_count(T, count)), ",")

operand_list(first::Int, count::Int) = "{" * join(("%$i" for i in first:first+count-1), ", ") * "}"
type_name(T::Type) = T === Float32 ? "f32" : "f16"
layout_name(L::Type) = L === RowMajor ? "row" : "col"

@generated function gpu_load(::Val{Matrix}, p::Ptr{T}, stride::Int32, ::Type{L}, ::Type{Config{M,N,K,D}}) where {Matrix,T,L,M,N,K,D}
    count = Matrix === :c ? 8 : 16
    n = register_count(T, count)
    text = "wmma.load.$Matrix.sync.aligned.$(layout_name(L)).m$(M)n$(N)k$K.$(type_name(T)) $(operand_list(0, n)), [%$n], %$(n + 1);"
    return :($(Expr(:meta, :inline));
             elements_of(Core.device_asm($text, $(constraints("=", T, count) * ",l,r"), $(register_type(T, count)), p, stride)))
end

@generated function gpu_store(p::Ptr{T}, x::Tuple, stride::Int32, ::Type{L}, ::Type{Config{M,N,K,D}}) where {T,L,M,N,K,D}
    text = "wmma.store.d.sync.aligned.$(layout_name(L)).m$(M)n$(N)k$K.$(type_name(T)) [%0], $(operand_list(2, register_count(T, 8))), %1;"
    return :($(Expr(:meta, :inline)); Core.device_asm($text, $("l,r," * constraints("", T, 8)), Nothing, p, stride, registers_of(x)...))
end

@generated function gpu_mma(a::Tuple, b::Tuple, c::NTuple{8,T}, ::Type{LA}, ::Type{LB}, ::Type{Config{M,N,K,D}}) where {T,LA,LB,M,N,K,D}
    n = register_count(D, 8)
    lists = join((operand_list(0, n), operand_list(n, 8), operand_list(n + 8, 8), operand_list(n + 16, register_count(T, 8))), ", ")
    text = "wmma.mma.sync.aligned.$(layout_name(LA)).$(layout_name(LB)).m$(M)n$(N)k$K.$(type_name(D)).$(type_name(T)) $lists;"
    kinds = join((constraints("=", D, 8), constraints("", Float16, 32), constraints("", T, 8)), ",")
    return :($(Expr(:meta, :inline));
             elements_of(Core.device_asm($text, $kinds, $(register_type(D, 8)), registers_of(a)..., registers_of(b)..., registers_of(c)...)))
end
