# An unsigned index that has wrapped below zero is out of an Array's bounds. Other arrays can't convert it.
v, m = [1, 2, 3], ones(2, 2)
wrapped = UInt(1) - UInt(2)
for f in (() -> v[UInt(2)], () -> v[wrapped], () -> v[wrapped] = 1, () -> m[1, wrapped], () -> m[wrapped, :],
          () -> view(v, wrapped), () -> view(v, :)[wrapped], () -> v[typemax(UInt128)])
    println(try f() catch e e isa BoundsError ? sprint(showerror, e) : typeof(e) end)
end
