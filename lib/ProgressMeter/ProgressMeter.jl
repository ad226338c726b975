"Progress bars, on standard error. A job that ends within `dt` seconds prints nothing."
module ProgressMeter

using Base: isexpr
using Printf: @sprintf

export Progress, ProgressThresh, ProgressUnknown, BarGlyphs, next!, update!, finish!, cancel, @showprogress, progress_map

include("meters.jl")
include("drawing.jl")
include("loops.jl")

end
