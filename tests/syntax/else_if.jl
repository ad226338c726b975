# expect: use `elseif` instead of `else if`
if true
else if false  # <- here
end
