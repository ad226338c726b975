# Surfaces, images, twin axes and the kinds of plot that are made of other series.
using Dates, Plots, LaTeXStrings, Measures
color_at(path, x, y) = string(Plots.read_png(path)[x, y] & 0xffffff; base=16, pad=6)
texts(p) = [m[1] for m in eachmatch(r">([^<]+)</text>", read(savefig(p, "texts.svg"), String))]

cd(mktempdir()) do
    # From straight above, the high half of a step is on the right.
    step = surface([0, 1, 1.01, 2], [0, 2], (x, y) -> x > 1; camera=(0, 90), c=cgrad([:red, :blue]), colorbar=false, size=(200, 200))
    println([color_at(savefig(step, "step.png"), x, 80) for x in (90, 130)], zlims(step))
    picture = plot([RGB(1, 0, 0) Gray(1); colorant"blue" Gray(0)]; size=(200, 200), margin=1mm)
    println([color_at(savefig(picture, "picture.png"), x, y) for y in (60, 130), x in (80, 150)])

    n = 3
    both = plot(1:2, [1, 2]; label=L"\alpha^2_{%$n}", ticks=[1, 2])
    plot!(twinx(), 1:3, [10, 20, 30]; label="right", yticks=[30])
    println(texts(plot(both, plot(1:2, 1:2, [5, 7]; ticks=false, zlabel="up", label=""))), xlims(both))
end

heights(p) = p[1].series[end].y
println(heights(stephist([1, 2, 2]; bins=[0.5, 1.5, 2.5])), heights(areaplot([1 2; 3 4])), heights(quiver([0], [1]; quiver=([0], [2]))))
println(histogram2d([1, 1, 2], [1, 1, 2]; bins=[0.5, 1.5, 2.5])[1].series[1].z, heights(push!(plot([4]), 1, 2, 5.0)))

# A style that cannot be drawn is left out.
odd = plot(1:2; c=(1, 0, 0), lw="thick", marker=(:diamond, stroke(3, :red)))[1].series[1]
println(odd[:seriescolor], " ", odd[:linewidth], " ", odd[:markerstrokewidth], " ", length(plot(plot(), plot(); layout=(:, 1))))

# What changes where the data goes.
path = plot3d(1)
push!(path, 1.0, 2.0, 3.0)
@assert path[1].series[1][:heights] == [3] && heights(path) == [2] && heights(plot(sin, cos, [0.0])) == [1]
@assert xlims(bar(["a"], [7]; orientation=:h))[2] > 7 && size(heatmap(ones(2, 3); transpose=true)[1].series[1].z) == (3, 2)
@assert ylims(plot(plot([0, 1]), plot([8, 9]); link=:y))[2] > 9 && histogram([1, 2], [1, 2])[1].series[1].z isa Matrix
cd(mktempdir()) do
    @assert "10⁻²" in texts(heatmap([1e-3 1]; colorbar_scale=:log10))
    @assert issubset(["2020-01-03", "peak"], texts(plot(Date(2020):Day(1):Date(2020, 1, 3), 1:3; series_annotations=["", "peak", ""])))
end
