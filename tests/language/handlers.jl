# try, catch, else and finally, and every way of leaving them.
function leave(how)
    log = Symbol[]
    for i in 1:2
        try
            try
                how === :break && break
                how === :continue && continue
                how === :return && return log
                how === :throw && error("x")
            finally
                push!(log, :inner)
            end
        catch
            push!(log, :caught)
        else
            push!(log, :else)
        finally
            push!(log, :outer)
        end
    end
    return push!(log, :end)
end
foreach(how -> println(leave(how)), (:none, :break, :continue, :return, :throw))

overridden() = try return 1 finally return 2 end
function settled()
    x = 1
    x = try x + 1 finally print(x, " ") end
    try return x finally x = 10 end
end
println(overridden(), " ", settled(), " ", try 1 catch; 2 else 3 end, " ", try error() catch end)

function rethrown()
    try
        throw(:first)
    catch
        try throw(:second) catch end
        rethrow()
    end
end
println(try rethrown() catch e e end)
println(try try throw(1) finally try throw(2) catch end end catch e e end)
println(try try 1 catch; 2 else throw(3) end catch e e end)
function partly_set()
    x = 0
    try
        x = 1
        error()
        x = 2
    catch
        x += 10
    end
    return x
end
println(partly_set(), " ", try if 1 end catch e typeof(e) end, " ", try true && nothing || 1 catch e typeof(e) end)
println(try throw(1) catch; try throw(2) catch; first.(current_exceptions()) end end, " ", length(current_exceptions()))

# A return that is abandoned inside a `finally` leaves the first one as it was.
function first_return()
    try
        return 1
    finally
        for _ in 1:1
            try
                return 2
            finally
                continue
            end
        end
    end
end
println(first_return())

# `catch` assigns to a local that is in sight, but not to a global.
caught = 0
try throw(1) catch caught end
overwritten(e) = (try throw(2) catch e end; e)
println(caught, " ", overwritten(0))
