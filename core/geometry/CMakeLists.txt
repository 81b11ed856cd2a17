waywright_library(geometry RUNTIME USES Waywright::base)
