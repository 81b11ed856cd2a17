waywright_library(report USES Waywright::crowd USES_PRIVATELY Waywright::formats)
