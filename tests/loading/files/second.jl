println(basename(@__FILE__), " line ", @__LINE__)
41
