using ProgressMeter

shown(io) = print(replace(String(take!(io)), r"\d:\d\d:\d\d" => "H:MM:SS"))
io = IOBuffer()
meter = Progress(4; dt=0, desc="Work:", barlen=8, barglyphs=BarGlyphs("[=> ]"), output=io)
next!(meter)
update!(meter, 3; showvalues=[(:loss, 0.5)])
finish!(meter)
shown(io)

@showprogress dt=0 barlen=0 output=io for i in 1:2, j in i:2
    j == 2 && continue
end
println(@showprogress(dt=0, barlen=0, output=io, [x^2 for x in 1:2]), @showprogress(enabled=false, map(x -> -x, [1, 2])))
shown(io)

residual = ProgressThresh(0.1; dt=0, output=io)
foreach(value -> update!(residual, value), (1.0, 0.05))
quick = Progress(2; dt=100, output=io)
next!(quick; step=2)
shown(io)
