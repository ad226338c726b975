# The names that an error calls unsupported are not defined anywhere.
packages = [Base; [Base.require(Main, Symbol(name)) for name in Base.bundled_packages()]]
lists = (Base.JULIA_ONLY_NAMES, Base.PACKAGE_ONLY_NAMES...)
println([name for list in lists for name in Symbol.(split(list)) if isdefined(Base, name) || any(p -> Base.isexported(p, name), packages)])
println(last(split(try SHermitianCompact catch e; sprint(showerror, e) end, '\n')))
