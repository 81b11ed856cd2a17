waywright_library(navmesh RUNTIME USES Waywright::map)
waywright_inline_freely(waywright_navmesh)
