module Extended

using Reexport
@reexport using Statistics
@reexport module Places
export place
place(::AbstractArray) = "host"
end

end
