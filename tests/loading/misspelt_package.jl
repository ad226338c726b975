# expect: Did you mean `Libdl`?
import libdl  # <- here
