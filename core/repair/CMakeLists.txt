waywright_library(repair USES Waywright::navmesh)
