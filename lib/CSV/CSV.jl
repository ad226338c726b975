"Reading and writing delimited text as a `DataFrame`."
module CSV

using DataFrames: DataFrame, Not, positions
using Dates: Date, DateTime, Time

include("records.jl")
include("columns.jl")
include("reading.jl")
include("writing.jl")

end
