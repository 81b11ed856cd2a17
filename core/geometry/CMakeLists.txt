waywright_library(geometry USES Waywright::base)
