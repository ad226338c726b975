# Start-up must not grow with the library, so a small program may read only a small, fixed part of it.
records() { "$KILN" -e "$1; print(Core.image_records_read())" | tail -n 1; }

[ "$(records 'println(1)')" -lt 1500 ]
[ "$(records 'using CUDA, LinearAlgebra, Plots')" -lt 1500 ]
[ "$(KILN_EAGER=1 records 'println(1)')" -gt 50000 ]
