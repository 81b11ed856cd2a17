waywright_library(nav RUNTIME USES Waywright::navmesh)
waywright_inline_freely(waywright_nav)
