waywright_library(geometry)
