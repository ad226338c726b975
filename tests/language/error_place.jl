# expect: syntax: break or continue outside loop
function f(x)
    x > 1 && break # <- here
end
