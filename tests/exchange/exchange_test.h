#pragma once

#include "support/results.h"
#include "support/scratch_folder.h"

#include <waywright/exports/export.h>
#include <waywright/formats/import.h>
#include <waywright/geometry/polygon.h>

#include <gmock/gmock.h>

namespace waywright {

using testing::HasSubstr;

class Exchange : public testing::Test {
protected:
    static std::filesystem::path sample(const std::string& name) {
        return WAYWRIGHT_SOURCE_DIR "/tests/exchange/samples/" + name;
    }
    static Map load(const std::filesystem::path& file) { return valueOf(loadMap(file)).map; }
    static Map example(const std::string& name) { return load(WAYWRIGHT_SOURCE_DIR "/maps/" + name + ".wwmap"); }
    static Map imported(const Source& source) { return valueOf(valueOf(ImportedFile::read(source)).toMap(source)).map; }
    static std::string refusalOf(const std::filesystem::path& file) { return waywright::refusalOf(loadMap(file)); }

    /// Goes through a file, so that only what the file keeps is left.
    Map savedAndLoaded(const Map& map) const {
        std::filesystem::remove(folder / "a.wwmap");
        requireSuccess(saveMap(map, folder / "a.wwmap"));
        return load(folder / "a.wwmap");
    }

    /// The world's terrain at a point, with its shapes.
    static const Terrain& terrainAt(const Map& map, Vec2 point) {
        const Surface& world = map.world();
        const Cell cell = cellAt(point, world.cellSize);
        TerrainIndex terrain = world.cells.contains(cell) ? world.cells.at(cell) : 1;
        for (const Shape& shape : world.shapes)
            terrain = contains(shape.polygon, point) ? shape.terrain : terrain;
        return map.terrains[terrain];
    }

    /// As rowsOf(), but with the shapes that cover the cells' centres.
    static std::string groundOf(const Map& map) {
        std::string rows;
        for (int y = 0; y < map.world().cells.height(); ++y)
            for (int x = 0; x < map.world().cells.width(); ++x)
                rows += (x == 0 && y > 0 ? "/" : "") + terrainAt(map, centreOf({x, y}, 1)).symbol;
        return rows;
    }

    /// Rows of terrain symbols, joined by slashes.
    static std::string rowsOf(const Map& map, std::size_t surface = 0) {
        const auto& cells = map.surfaces[surface].cells;
        std::string rows;
        for (int y = 0; y < cells.height(); ++y)
            for (int x = 0; x < cells.width(); ++x)
                rows += (x == 0 && y > 0 ? "/" : "") + map.terrains[cells.at({x, y})].symbol;
        return rows;
    }

    /// Returns the notes.
    std::string exportTo(const Map& map, ExportTarget target) const {
        target.file = folder / target.file;
        return testing::PrintToString(valueOf(exportMap(map, target)).notes);
    }

    /// Returns the losses' messages, a line each.
    std::string lossesOf(const Map& map, ExportTarget target) const {
        target.file = folder / target.file;
        const auto report = exportMap(map, target);
        std::string lines = report ? "" : report.error().message();
        for (const ExportLoss& loss : report ? report->losses : std::vector<ExportLoss>{})
            lines += loss.message + "\n";
        return lines;
    }

    /// Runs another program in the folder, and returns what it printed.
    std::string shell(const std::string& command) const {
        const std::string home = "'" + folder.path().string() + "'";
        const int status = std::system(
            ("cd " + home + " && HOME=" + home + " QT_QPA_PLATFORM=offscreen " + command + " >log 2>&1").c_str());
        EXPECT_EQ(status, 0) << command << "\n" << folder.read("log");
        return folder.read("log");
    }

    ScratchFolder folder;
};

} // namespace waywright
