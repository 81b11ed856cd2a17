#include "export/plain_grid.h"
#include "registry.h"

#include <waywright/base/text.h>
#include <waywright/formats/map_file.h>
#include <waywright/formats/refusal.h>
#include <waywright/formats/scenario.h>
#include <waywright/map/ids.h>
#include <waywright/map/limits.h>
#include <waywright/nav/grid_search.h>

#include <set>

namespace waywright {
namespace {

using namespace formats;

/// The columns after the bucket and the map's name.
constexpr std::array<std::string_view, 7> numberColumns{"map width", "map height", "start x",       "start y",
                                                        "goal x",    "goal y",     "optimal length"};

std::string sizeText(int width, int height) {
    return std::to_string(width) + " x " + std::to_string(height);
}

std::vector<std::string_view> splitTask(std::string_view line) {
    for (const std::string_view separator : {"\t", ";", ","})
        if (auto fields = splitFields(trimmed(line), separator); fields.size() == numberColumns.size() + 2)
            return fields;
    return splitFields(trimmed(line, " \t;,"), "");
}

/// Whether a line is a title or names the columns, and is not a damaged task.
bool isHeading(std::span<const std::string_view> fields) {
    const auto isNumber = [](std::string_view field) { return toNumber(field).has_value(); };
    return !isNumber(fields.front()) && std::ranges::count_if(fields, isNumber) <= 2;
}

void readTask(const Line& line, std::span<const std::string_view> fields, Scenario& scenario) {
    requireUtf8(line);
    const std::string place = atLine(line.number);
    if (fields.size() < numberColumns.size() + 2)
        refuse(place, "expected 9 fields (bucket, map, width, height, start x, start y, goal x, goal y, length), but "
                      "found " +
                          excerpt(line.text));
    const auto numbers = fields.last(numberColumns.size());
    const auto wholeNumber = [&](std::size_t column) {
        const auto value = toWholeNumber(numbers[column]);
        if (!value || std::abs(*value) > static_cast<std::int64_t>(limits::magnitude))
            refuse(place, "expected a whole number as the " + std::string(numberColumns[column]) + ", but found " +
                              excerpt(numbers[column]));
        return static_cast<int>(*value);
    };
    const auto length = toNumber(numbers.back());
    if (!length)
        refuse(place, "expected a number as the optimal length, but found " + excerpt(numbers.back()));
    // With spaces between fields, a name that holds spaces spans several.
    const std::string_view lastWord = fields[fields.size() - numberColumns.size() - 1];
    const std::string name(fields[1].data(), lastWord.data() + lastWord.size());
    if (!scenario.tasks.empty() && name != scenario.mapName)
        refuse(place,
               "this is for the map " + excerpt(name) + ", but earlier lines are for " + excerpt(scenario.mapName));
    scenario.mapName = name;
    scenario.tasks.push_back({line.number,
                              wholeNumber(0),
                              wholeNumber(1),
                              {wholeNumber(2), wholeNumber(3)},
                              {wholeNumber(4), wholeNumber(5)},
                              *length});
}

void checkTask(const ScenarioTask& task, const CellGrid<TerrainIndex>& cells) {
    const std::string size = sizeText(cells.width(), cells.height());
    if (task.mapWidth != cells.width() || task.mapHeight != cells.height())
        refuse(atLine(task.line),
               "this is for a map of " + sizeText(task.mapWidth, task.mapHeight) + ", but the map is " + size);
    for (const auto& [name, cell] : {std::pair{"start", task.start}, std::pair{"goal", task.goal}})
        if (!cells.contains(cell))
            refuse(atLine(task.line), std::string("the ") + name + " (" + std::to_string(cell.x) + ", " +
                                          std::to_string(cell.y) + ") is off the map, which is " + size);
}

std::filesystem::path findMapOf(const Scenario& scenario) {
    std::string name = scenario.mapName;
    std::ranges::replace(name, '\\', '/');
    const std::filesystem::path named(name);
    const std::filesystem::path folder = scenario.file.parent_path();
    const FileFormat* scenarios = formatOf(scenario.file);
    for (const auto& path : {folder / named, folder / named.filename(), folder / ".." / named,
                             folder / ".." / ".." / named, folder / scenario.file.stem()})
        if (std::error_code absent; is_regular_file(path, absent) && formatOf(path) && formatOf(path) != scenarios)
            return path;
    refuse(atLine(scenario.tasks.front().line),
           "cannot find the map " + inQuotes(scenario.mapName) + "; put it beside the scenario");
}

} // namespace

Result<Scenario> loadScenario(const std::filesystem::path& path) {
    return catchRefusal<Scenario>(path, [&] {
        const std::string text = withPlainSpaces(orThrow(readTextFile(path)));
        Scenario scenario{path};
        for (const Line& line : nonBlankLines(text)) {
            const auto fields = splitTask(line.text);
            if (fields.empty() || isComment(line.text))
                continue;
            const std::string bare = lowerCase(trimmed(line.text, " \t;,\""));
            if (bare.starts_with("version")) {
                requireUtf8(line);
                if (toNumber(trimmed(std::string_view(bare).substr(7), " \t;,\"")) != 1.0)
                    refuse(atLine(line.number), "expected \"version 1\", but found " + excerpt(line.text));
            } else if (!scenario.tasks.empty() || !isHeading(fields)) {
                readTask(line, fields, scenario);
            }
        }
        if (scenario.tasks.empty())
            refuse({}, "the scenario is empty: no line holds a start and a goal");
        return scenario;
    });
}

Result<> applyScenario(Map& map, const Scenario& scenario, std::optional<std::size_t> count) {
    return catchRefusal<void>(scenario.file, [&] {
        const std::size_t wanted = count.value_or(scenario.tasks.size());
        if (wanted > scenario.tasks.size())
            refuse({}, std::to_string(wanted) + " agents were asked for, but the scenario has " +
                           std::to_string(scenario.tasks.size()));
        const auto tasks = std::span(scenario.tasks).first(wanted);
        for (const ScenarioTask& task : tasks)
            checkTask(task, map.world().cells);

        map.agents.clear();
        map.spawners.clear();
        dropLooseEnds(map);
        std::set<std::string> taken;
        const auto take = [&](const auto& list) {
            for (const auto& thing : list)
                taken.insert(thing.id);
        };
        take(map.agentTypes);
        take(map.surfaces);
        take(map.portals);
        take(map.obstacles);
        take(map.markers);
        const double cellSize = map.world().cellSize;
        for (std::size_t number = 1; map.agents.size() < wanted; ++number) {
            const ScenarioTask& task = tasks[map.agents.size()];
            if (const std::string id = "a" + std::to_string(number); !taken.contains(id))
                map.agents.push_back({.id = id,
                                      .start = Place::inWorld(centreOf(task.start, cellSize)),
                                      .goal = Place::inWorld(centreOf(task.goal, cellSize))});
        }
        return Result<>{};
    });
}

Map formats::openScenario(const std::filesystem::path& path, Notes& warnings) {
    const Scenario scenario = orThrow(loadScenario(path));
    const std::filesystem::path mapFile = findMapOf(scenario);
    LoadedMap loaded = orThrow(loadMap(mapFile));
    for (const std::string& warning : loaded.warnings)
        warnings.push_back(mapFile.filename().string() + ": " + warning);
    orThrow(applyScenario(loaded.map, scenario));
    return std::move(loaded.map);
}

std::string formats::writeScenario(const Map& map, const std::filesystem::path& path, Notes& notes) {
    const std::string mapName = path.stem().string() + (formatOf(path.stem()) ? "" : ".map");
    const CostGrid grid = defaultRaster(map);
    const auto cellOf = [&](const std::optional<Place>& place) -> std::optional<Cell> {
        if (!place || place->z || !(place->surface.empty() || place->surface == map.world().id))
            return std::nullopt;
        const Cell cell = cellAt(place->at, grid.cellSize());
        return grid.contains(cell) ? std::optional(cell) : std::nullopt;
    };
    GridSearch search;
    std::vector<Cell> cells;
    std::string text = "version 1\n";
    std::size_t written = 0;
    std::size_t unreachable = 0;
    for (const Agent& agent : map.agents) {
        const auto start = cellOf(agent.start);
        const auto goal = agent.goalArea.empty() ? cellOf(agent.goal) : std::nullopt;
        if (!start || !goal)
            continue;
        double length = 0;
        if (search.find(grid, *start, *goal, cells))
            for (std::size_t step = 1; step < cells.size(); ++step)
                length += distance(centreOf(cells[step - 1], 1), centreOf(cells[step], 1));
        else
            ++unreachable;
        text += std::to_string(static_cast<int>(length / 4)) + '\t' + mapName;
        for (const int number : {grid.width(), grid.height(), start->x, start->y, goal->x, goal->y})
            text += '\t' + std::to_string(number);
        text += '\t' + formatNumber(length, 8) + '\n';
        ++written;
    }
    if (written == 0)
        refuse({}, "a scenario needs an agent with a start and a goal on the world's grid, and the map has none");
    notes.push_back("A scenario holds only the cells of starts and goals. Save the map beside it as " +
                    inQuotes(mapName) + ".");
    if (written < map.agents.size())
        notes.push_back("Agents left out for lack of a start and a goal on the world's grid: " +
                        std::to_string(map.agents.size() - written) + ".");
    if (unreachable > 0)
        notes.push_back("Agents written with length 0, having no way on the grid: " + std::to_string(unreachable) +
                        ".");
    return text;
}

} // namespace waywright
