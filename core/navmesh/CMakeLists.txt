waywright_library(navmesh USES Waywright::map)
waywright_inline_freely(waywright_navmesh)
