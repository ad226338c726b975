# Structs that are grouped in a Dict with String keys, and sorted.
struct Sale
    product::String
    region::Int
    amount::Float64
end

mutable struct Tally
    count::Int
    total::Float64
end

function make_sales(n)
    sales, state = Sale[], 12345
    for _ in 1:n
        state = (state * 48271) % 2147483647
        push!(sales, Sale("product-$(state % 20000)", state % 13, (state % 100_000) / 4))
    end
    return sales
end

function tally(sales)
    tallies = Dict{String,Tally}()
    for sale in sales
        entry = get!(() -> Tally(0, 0.0), tallies, sale.product)
        entry.count += 1
        entry.total += sale.amount
    end
    return tallies
end

sales = make_sales(400_000)
ranking = sort!(collect(tally(sales)); by=pair -> (-pair.second.total, pair.first))
for (product, entry) in ranking[1:3]
    println(product, " ", entry.count, " ", entry.total)
end
sort!(sales; by=sale -> sale.amount)
println(sales[end÷2])
