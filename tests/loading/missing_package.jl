# expect: Package Zygote not found: Kiln does not include it
using Zygote  # <- here
