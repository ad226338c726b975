"Normal forms and grapheme clusters."
module Unicode

import Base.Unicode: graphemes, isassigned, normalize

export graphemes, isequal_normalized

"The clusters of `s` with these numbers, as one substring."
function graphemes(s::AbstractString, numbers::AbstractUnitRange{<:Integer})
    sizes = [ncodeunits(cluster) for cluster in graphemes(s)]
    checkbounds(sizes, numbers)
    start = sum(sizes[1:first(numbers)-1]) + 1
    Base.between(s, start, start + sum(sizes[numbers]))
end

function isequal_normalized(a::AbstractString, b::AbstractString; casefold::Bool=false, stripmark::Bool=false)
    normalize(a; decompose=true, casefold, stripmark) == normalize(b; decompose=true, casefold, stripmark)
end

end
