waywright_library(map USES Waywright::base Waywright::geometry)
