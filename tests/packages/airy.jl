# The expected values are SciPy's.
using SpecialFunctions
for x in (-7.5, -1, 0, 0.25, 6)
    println(join((round(f(x); sigdigits=10) for f in (airyai, airyaiprime, airybi, airybiprime)), ' '))
end
