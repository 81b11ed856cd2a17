#include "export/plain_grid.h"
#include "import/parsed_source.h"
#include "registry.h"

#include <waywright/formats/files.h>
#include <waywright/formats/refusal.h>
#include <waywright/map/structure.h>

namespace waywright::formats {
namespace {

/// A line of the file, read as cells.
struct GridLine {
    Line line;
    std::string cells;      ///< One code a cell: '0', '1', 'i' for one of `integers`, 'n' for another number, or '?'.
    std::size_t margin = 0; ///< The number of empty fields before the first cell.
    std::string_view firstBadCell;
    std::vector<std::int64_t> integers;
    bool takesAnyInteger = false;

    std::size_t digitCount() const {
        return std::ranges::count(cells, '0') + std::ranges::count(cells, '1') + integers.size();
    }
    bool isRow() const { return cells.find_first_not_of("01i") == std::string::npos; }
    bool isNumbers() const { return cells.find('?') == std::string::npos; }
};

char classifyCell(std::string_view field) {
    if (field == "0" || field == "1")
        return field.front();
    const auto number = toNumber(field);
    return !number ? '?' : *number == 0 ? '0' : *number == 1 ? '1' : 'n';
}

/// Strips the brackets and the commas between rows that a matrix has in source code.
std::string_view withoutBrackets(std::string_view text) {
    const std::string_view bare = trimmed(text);
    return bare.find_first_of("[]{}") == 0 ? trimmed(bare, "[]{},; \t") : text;
}

GridLine readGridLine(const Line& line, bool anyInteger) {
    GridLine row{.line = line, .takesAnyInteger = anyInteger};
    const std::string_view text = withoutBrackets(line.text);
    // A tab at either end may be a spreadsheet's empty cell, but is more often stray white space.
    const bool hasInnerTab = trimmed(text).find('\t') != std::string_view::npos;
    auto fields = splitFields(text, hasInnerTab ? ";\t|," : ";|,");
    row.margin = std::ranges::find_if_not(fields, &std::string_view::empty) - fields.begin();
    fields.erase(fields.begin(), fields.begin() + static_cast<std::ptrdiff_t>(row.margin));
    if (fields.size() == 1) {
        std::string_view only = fields.front();
        fields = splitFields(only, "");
        if (fields.size() == 1 && !anyInteger)
            for (fields.clear(); !only.empty();)
                fields.push_back(takeCharacter(only));
    }
    bool isClean = true;
    for (const std::string_view field : fields) {
        row.cells += classifyCell(field);
        if (row.cells.back() == '0' || row.cells.back() == '1')
            continue;
        if (const auto integer = anyInteger ? toWholeNumber(field) : std::nullopt) {
            row.cells.back() = 'i';
            row.integers.push_back(*integer);
        } else if (isClean) {
            row.firstBadCell = field;
            isClean = false;
        }
    }
    return row;
}

[[noreturn]] void refuseCell(const GridLine& row) {
    requireUtf8(row.line);
    refuse(atLine(row.line.number) + ", cell " + std::to_string(row.cells.find_first_not_of("01i") + 1),
           std::string(row.takesAnyInteger ? "expected a whole number" : "expected 0 (a barrier) or 1 (passable)") +
               ", but found " + (row.firstBadCell.empty() ? "an empty cell" : excerpt(row.firstBadCell)) + " in " +
               excerpt(row.line.text));
}

/// Whether the line numbers the columns, from 0 or from 1.
bool countsColumns(const GridLine& row) {
    const auto fields = splitFields(row.line.text, ";\t|,");
    const auto first = fields.empty() ? std::nullopt : toWholeNumber(fields.front());
    bool counts = first && *first <= 1;
    for (std::size_t index = 0; counts && index < fields.size(); ++index)
        counts = toWholeNumber(fields[index]) == first.value_or(0) + static_cast<std::int64_t>(index);
    return counts;
}

/// Refuses a heading that looks like a row with a typing error, since the map would silently lose that row.
void checkHeading(const GridLine& heading, std::size_t width, Notes& warnings) {
    if (!isUtf8(heading.line.text)) {
        // A code page's no-break spaces can spoil every cell of a row.
        std::string ascii(heading.line.text);
        std::erase_if(ascii, [](unsigned char byte) { return byte >= 0x80; });
        const GridLine row = readGridLine({heading.line.number, ascii}, heading.takesAnyInteger);
        if (row.isRow() && row.cells.size() == width && !countsColumns(row))
            refuseCell(heading);
    }
    const std::size_t count = heading.cells.size();
    const bool isMostlyDigits = heading.digitCount() * 2 > count;
    const bool isRowLike = (count == width && heading.isNumbers()) || (isMostlyDigits && count + 1 >= width);
    if (isRowLike && !countsColumns(heading))
        refuseCell(heading);
    if (heading.isNumbers() || isMostlyDigits || (count == width && heading.digitCount() > 0))
        warnings.push_back(atLine(heading.line.number) + ": took " + excerpt(heading.line.text) + " for a heading");
}

void checkRow(const GridLine& row, const GridLine& first) {
    if (!row.isRow())
        refuseCell(row);
    const std::string firstLine = atLine(first.line.number);
    if (row.cells.size() != first.cells.size())
        refuse(atLine(row.line.number), "this row has " + std::to_string(row.cells.size()) + " cells, but " +
                                            firstLine + " has " + std::to_string(first.cells.size()));
    if (row.margin != first.margin)
        refuse(atLine(row.line.number), "this row starts in another column than " + firstLine);
}

std::vector<GridLine> readRows(std::string_view plain, bool anyInteger, Notes& warnings) {
    std::vector<GridLine> heading;
    std::vector<GridLine> rows;
    for (const Line& line : nonBlankLines(plain)) {
        GridLine row = readGridLine(line, anyInteger);
        if (row.cells.empty() || isComment(line.text))
            continue;
        if (rows.empty() && !row.isRow()) {
            heading.push_back(std::move(row));
            continue;
        }
        rows.push_back(std::move(row));
        checkRow(rows.back(), rows.front());
        orThrow(checkGridSize(std::ssize(rows.front().cells), std::ssize(rows)));
    }
    if (rows.empty() && heading.empty())
        refuse({}, "the grid is empty");
    if (rows.empty())
        refuseCell(*std::ranges::max_element(heading, {}, &GridLine::digitCount));
    for (const GridLine& line : heading)
        checkHeading(line, rows.front().cells.size(), warnings);

    return rows;
}

/// Reads the rows as 0 and 1 if it can. Failing that, a CSV file may hold any whole numbers.
std::vector<GridLine> readAnyRows(std::string_view plain, bool isCsv, Notes& warnings) {
    Notes headings;
    Result<std::vector<GridLine>> rows =
        catchRefusal<std::vector<GridLine>>({}, [&] { return readRows(plain, false, headings); });
    if (!rows && isCsv && plain.find_first_of(",;\t| ") != std::string_view::npos)
        return readRows(plain, true, warnings);
    warnings.insert(warnings.end(), headings.begin(), headings.end());
    return orThrow(std::move(rows));
}

} // namespace

void readTextGrid(const Source& source, ParsedSource& parsed) {
    const std::string plain = withPlainSpaces(orThrow(readTextFile(source.file)));
    const bool isCsv = extensionOf(source.file) == ".csv";
    const std::vector<GridLine> rows = readAnyRows(plain, isCsv, parsed.warnings);
    TilePatch& patch = parsed.addPatch(parsed.layerNamed("values", SourceLayer::Kind::Cells),
                                       std::ssize(rows.front().cells), std::ssize(rows), {});
    parsed.rooms.push_back({0, {{}, {static_cast<double>(patch.width), static_cast<double>(patch.height)}}});
    std::map<std::int64_t, ValueRef> values;
    for (int y = 0; y < patch.height; ++y) {
        auto integer = rows[y].integers.begin();
        for (int x = 0; x < patch.width; ++x) {
            const char cell = rows[y].cells[x];
            const auto [found, isNew] = values.try_emplace(cell == 'i' ? *integer++ : cell - '0');
            if (isNew)
                found->second = parsed.valueFor(patch.layer, {std::to_string(found->first)});
            parsed.use(found->second, centreOf({x, y}, 1));
            patch.values.push_back(found->second.value);
        }
    }
    // Tiled writes -1 where there is no tile, and 0 for the first tile. Its flip flags make a tile far more negative.
    const auto isBlank = [](std::int64_t number) { return number < 0 && number > -(1 << 28); };
    const bool hasBlanks = std::ranges::any_of(values, [&](const auto& value) { return isBlank(value.first); });
    const bool zeroIsOpen = source.zeroIsOpen.value_or(false);
    const bool isBinary = values.begin()->first >= 0 && values.rbegin()->first <= 1;
    parsed.zeroIsOpen = zeroIsOpen;
    const std::string zeroAdvice = "; if 0 is open ground, import it with that choice (--zero open)";
    for (const auto& [number, value] : values) {
        const bool isOpen = number == 0 ? zeroIsOpen : hasBlanks ? isBlank(number) : !zeroIsOpen;
        const bool isDecided = isBinary || (source.zeroIsOpen && (number == 0 || values.size() <= 2));
        parsed.evidenceOf(value).classification.outcome = {
            isOpen ? "ground" : "wall", isDecided ? Basis::Stated : Basis::Guess,
            isDecided ? "that is what it means in such a grid"
                      : "nothing says what the numbers mean" + (number == 0 ? zeroAdvice : "")};
    }
    if (isCsv && isBinary && !source.zeroIsOpen)
        parsed.warnings.push_back("read 0 as a wall and 1 as open ground" + zeroAdvice);
}

std::string writeTextGrid(const Map& map, const std::filesystem::path&, Notes& notes) {
    noteGridLosses(map, {"ground", "wall"}, notes);
    const CostGrid raster = defaultRaster(map);
    std::string text;
    for (int y = 0; y < raster.height(); ++y, text += '\n')
        for (int x = 0; x < raster.width(); ++x)
            text += raster.isOpen({x, y}) ? '1' : '0';
    return text;
}

} // namespace waywright::formats
