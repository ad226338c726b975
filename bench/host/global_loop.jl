# A script with no functions: every variable that its loops use is a global that is not const.
n = 2000
dt = 0.005
stiffness = 4.0
position = [i / n for i in 1:n]
velocity = zeros(n)
energy = 0.0
crossings = 0
for step in 1:400
    for i in 1:n
        before = position[i]
        velocity[i] -= dt * stiffness * before
        position[i] += dt * velocity[i]
        global energy += velocity[i]^2 / 2
        if before * position[i] < 0
            global crossings += 1
        end
    end
end
println(round(energy; digits=3), " ", crossings)
