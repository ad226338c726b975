# A figure is drawn from its latest data, with the first index along x.
using CairoMakie
import Makie, Plots
color_at(path, x, y) = string(Plots.read_png(path)[x, y] & 0xffffff; base=16, pad=6)
texts(figure) = (save("texts.svg", figure); [m[1] for m in eachmatch(r">([^<]+)</text>", read("texts.svg", String))])

cd(mktempdir()) do
    figure = Figure(size=(200, 200))
    axis = Axis(figure[1, 1][1, 1]; aspect=DataAspect())
    field = heatmap!(axis, 1:2, 1:2, zeros(2, 2); colormap=[:red, :blue], colorrange=(0, 1))
    field[3] = [0 0; 1 1]
    save("field.png", figure; px_per_unit=1)
    println([color_at("field.png", x, 90) for x in (70, 160)])

    step = Observable(1)
    figure, axis, _ = lines([1, 10], @lift([0, 2 * $step]); label="run", axis=(; xscale=log10, title=lift(n -> "step $n", step)))
    text!(2, 1; text="note")
    axislegend(axis; position=:lt)
    hidedecorations!(axis)
    _, dots = scatter(figure[1, 2], [1, 2]; color=[0, 1], axis=(; xticks=[], yticks=[]))
    Colorbar(figure[1, 3], dots; label="heat")
    record(n -> step[] = n, figure, "film.gif", 2:3)
    println(filter(text -> tryparse(Float64, text) === nothing, texts(figure)), " ", String(read("film.gif", 6)))
end

first_series(made) = Makie.drawn(made)[1].series[1]
bars = first_series(barplot([1, 1, 1], [2, 3, 4]; dodge=[1, 1, 2], stack=[1, 2, 1], gap=0, direction=:x, color=1:3))
println(bars.x, bars.y, bars[:fillrange], bars[:orientation], bars[:fill_z], first_series(hist([0, 1, 7]; bins=2)).y)
println(first_series(lines(1:2; color=[3, 4]))[:line_z], isempty(Makie.drawn(scatter(1:2; visible=false))[1].series))
println(try Makie.drawn(hlines([1]; xmin=0.5)) catch e; e.msg end)
