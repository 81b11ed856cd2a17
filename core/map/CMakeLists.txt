waywright_library(map RUNTIME USES Waywright::base Waywright::geometry)
