# flags: --native=forced
# A member of a union is garbage while another is held, and so is whatever is chosen from it.

mutable struct Cell
    value::Int
end

function total(cell, other, has_cell, n)
    held = has_cell ? cell : nothing
    sum = 0
    for i in 1:n
        if held !== nothing
            sum += (n > 2 ? held : other).value + ifelse(n > 2, held, other).value
        end
    end
    return sum
end
println(total(Cell(1), Cell(2), false, 3), ' ', total(Cell(1), Cell(2), true, 3))
