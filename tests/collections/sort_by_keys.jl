# Many references are sorted through their keys, which must be just as stable.
names = [string(i * 7919 % 10007) for i in 1:6000]
for rev in (false, true)
    sorted = sort(names; by=length, rev)
    println(sorted == reduce(vcat, [filter(name -> length(name) == n, names) for n in (rev ? (5:-1:1) : 1:5)]))
end
