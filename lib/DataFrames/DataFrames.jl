"Tables with named columns, enough to collect, look at and save a program's results."
module DataFrames

export DataFrame, AbstractDataFrame, DataFrameRow, Not, nrow, ncol, rename, rename!, insertcols!, select, select!, groupby, combine

include("frame.jl")
include("indexing.jl")
include("operations.jl")
include("show.jl")

for name in (:transform, :transform!, :subset, :describe, :unstack, :innerjoin, :leftjoin, :rightjoin, :outerjoin, :dropmissing)
    @eval $name(args...; options...) = error($("Kiln's DataFrames does not have `$name`"))
    Core.eval(DataFrames, Expr(:export, name))
end

end
