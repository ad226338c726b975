# An undefined name is told apart: in a package, in Julia only, or unknown.
for code in ("@printf(\"a\")", "median([1])", "BigFloat(1)", "Sys.qqqqq", "using FFTW; FFTW.median", "qqqqq")
    try
        eval(Meta.parse(code))
    catch e
        println(last(split(sprint(showerror, e), '\n')))
    end
end
