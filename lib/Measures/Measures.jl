"The lengths that a plot's margins are given in."
module Measures

using Plots.PlotMeasures: mm, cm, inch, pt

export mm, cm, inch, pt

end
