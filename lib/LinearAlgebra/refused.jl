# What Julia's LinearAlgebra has and this one lacks, so that using it says so.

for name in (:bunchkaufman, :bunchkaufman!, :hessenberg, :hessenberg!, :UpperHessenberg, :lq, :lq!, :ordschur,
    :ordschur!, :condskeel, :hermitianpart!, :copy_transpose!, :copy_adjoint!)
    message = "Julia has `LinearAlgebra.$name`, but Kiln does not support it"
    @eval $name(args...; options...) = error($message)
    Core.eval(LinearAlgebra, Expr(:export, name))
end
