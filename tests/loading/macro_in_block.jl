begin
    macro seven()
        return 7
    end
    println(@seven)
end
begin
    local hidden = 1
    println(hidden + 1)
end
println(isdefined(Main, :hidden))
