# A variable is boxed only if a copy in the closure could go stale.
reassigned_before(x) = (x = abs(x); () -> x)
function set_in_both_arms(c)
    if c
        y = 1
    else
        y = 2
    end
    return () -> y
end
function other_arm_throws(c)
    c ? (y = 1) : error("no")
    return () -> y
end
function summed_before(n)
    total = 0
    for i in 1:n
        total += i
    end
    return () -> total
end
function fresh_in_loop(n)
    for i in 1:n
        y = i
        y += 1
        return () -> y
    end
end
function recursive(step)
    count(n) = n == 0 ? 0 : step + count(n - 1)
    return count
end
for make in (() -> reassigned_before(-1), () -> set_in_both_arms(true), () -> other_arm_throws(true),
             () -> summed_before(3), () -> fresh_in_loop(2), () -> recursive(2))
    print(isbits(make()), " ")
end
reassigned_after(x) = (f = () -> x; x = 2; f)
println(isbits(reassigned_after(1)))
