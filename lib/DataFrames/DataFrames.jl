"Tables with named columns, enough to collect, look at and save a program's results."
module DataFrames

export DataFrame, AbstractDataFrame, DataFrameRow, GroupedDataFrame, Not, ByRow, Tables, nrow, ncol, rename, rename!, insertcols!
export select, select!, transform, transform!, groupby, combine

include("frame.jl")
include("indexing.jl")
include("operations.jl")
include("derived.jl")
include("groups.jl")
include("show.jl")
include("Tables.jl")

for name in (:subset, :describe, :unstack, :innerjoin, :leftjoin, :rightjoin, :outerjoin, :dropmissing)
    @eval $name(args...; options...) = error($("Kiln's DataFrames does not have `$name`"))
    Core.eval(DataFrames, Expr(:export, name))
end

end
