waywright_library(nav USES Waywright::navmesh)
