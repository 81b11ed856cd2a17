#pragma once

#include <waywright/formats/files.h>
#include <waywright/map/map.h>
#include <waywright/nav/reach.h>

namespace waywright {

inline constexpr std::array pathModes{PathMode::Fast, PathMode::Shortest, PathMode::Grid, PathMode::Exists};

/// Which of Navigator's searches a query is for: findPath(), findReach() or findFleePath().
enum class QueryKind { Path, Reach, Flee };

/// A query, with the number of the line on which it starts.
struct QueryLine {
    std::size_t line = 0;
    PathQuery query;
    std::optional<double> maxCost; ///< Set for Reach and Flee.
};

struct QueryFile {
    std::vector<QueryLine> queries;
    std::vector<std::string> warnings;
};

/// Reads one JSON query a line, or one JSON list of queries. Missing fields come from `defaults`.
Result<QueryFile> loadQueries(const std::filesystem::path& path, const PathQuery& defaults = {},
                              QueryKind kind = QueryKind::Path, std::optional<double> defaultMaxCost = {});

/// Reads "X,Y", "X,Y,Z" or "SURFACE:X,Y".
Result<Place> parsePlace(std::string_view text);
/// Reads "TERRAIN=COST".
Result<TerrainCost> parseTerrainCost(std::string_view text);
/// Reads "X,Y,RADIUS,COST" or "SURFACE:X,Y,RADIUS,COST".
Result<Toll> parseToll(std::string_view text);

/// Adds a cost to a traveller's, so that an exclusion wins over a cost in whichever order they come.
void addTerrainCost(Traveller& who, TerrainCost cost);

/// These two return the result of a query on a map as one line of JSON.
std::string pathToJson(const Path& path, const PathQuery& query, const Map& map);
std::string reachToJson(const Reach& reach, const Map& map);

} // namespace waywright
