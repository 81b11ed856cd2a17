waywright_library(repair RUNTIME USES Waywright::navmesh)
