# Threads that share counted objects, allocate, throw, and take turns with the context.
using Base.Threads

struct Pieces
    row::Vector{Int}
    name::String
end

pick(rows, i) = rows[mod1(i, length(rows))]

function lengths(rows::Vector{Vector{Int}}, names::Vector{String})
    totals = zeros(Int, 4000)
    @threads for i in eachindex(totals)
        row = isodd(i) ? pick(rows, i) : vcat(pick(rows, i), i)
        totals[i] = length(row) + sizeof(pick(names, i)) + 1
    end
    return sum(totals)
end

function gathered(shared::Vector{Int}, name::String)
    totals = zeros(Int, 400)
    @threads for i in eachindex(totals)
        totals[i] = size_of(Ref(Pieces(isodd(i) ? shared : [i], name)))
    end
    return sum(totals)
end
@noinline size_of(pieces::Ref{Pieces}) = sum(pieces[].row) + sizeof(pieces[].name)

function failures(rows)
    @threads :static for i in 1:400
        pick(rows, i)[i % 100 == 0 ? i : 1] > 0 || error("unreachable")
    end
end

rows = [[1], [2, 3], [4, 5, 6]]
for _ in 1:3
    println(lengths(rows, ["a", "bc"]), " ", gathered(rows[3], "name"))
    try
        failures(rows)
    catch e
        println(length(e.exceptions), " ", typeof(e.exceptions[1].task.result))
    end
end
