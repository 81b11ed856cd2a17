#pragma once

#include <waywright/formats/files.h>
#include <waywright/map/map.h>
#include <waywright/nav/path.h>

namespace waywright {

inline constexpr std::array pathModes{PathMode::Fast, PathMode::Shortest, PathMode::Grid, PathMode::Exists};

/// A query, with the number of the line on which it starts.
struct QueryLine {
    std::size_t line = 0;
    PathQuery query;
};

struct QueryFile {
    std::vector<QueryLine> queries;
    std::vector<std::string> warnings;
};

/// Reads one JSON query a line, or one JSON list of queries. Missing fields come from `defaults`.
Result<QueryFile> loadQueries(const std::filesystem::path& path, const PathQuery& defaults = {});

/// Reads "X,Y", "X,Y,Z" or "SURFACE:X,Y".
Result<Place> parsePlace(std::string_view text);

/// Returns the result of a query as one line of JSON. `mode` and `map` are those of the query.
std::string pathToJson(const Path& path, PathMode mode, const Map& map);

} // namespace waywright
