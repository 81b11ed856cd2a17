waywright_library(replay USES Waywright::crowd Waywright::formats Waywright::survey USES_PRIVATELY Waywright::bake)
