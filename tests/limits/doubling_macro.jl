# expect: expanding one statement takes more than
macro doubled(n)
    foldl((e, _) -> Expr(:block, fill(1, 1000)..., e, e), 1:n; init=1)
end
@doubled 60 # <- here
