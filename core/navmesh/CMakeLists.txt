waywright_library(navmesh USES Waywright::map)
