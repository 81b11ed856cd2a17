waywright_library(nav USES Waywright::map)
