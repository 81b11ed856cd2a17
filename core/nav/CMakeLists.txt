waywright_library(nav USES Waywright::navmesh)
waywright_inline_freely(waywright_nav)
