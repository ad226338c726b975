# expect: macro calls are nested more than 5000 deep
macro again(x)
    :(@again ($x, $x))
end
@again 1 # <- here
