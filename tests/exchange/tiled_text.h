#pragma once

#include <algorithm>
#include <string>

/// Pieces of a TMX file, for tests to put together.
namespace waywright::tmx {

inline std::string property(const std::string& name, const std::string& value, const std::string& type = "bool") {
    return R"(<properties><property name=")" + name + R"(" type=")" + type + R"(" value=")" + value +
           R"("/></properties>)";
}

/// Nine tiles of 16 pixels, with no image.
inline std::string tileset(const std::string& body = "", const std::string& attributes = "") {
    return R"(<tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="9" columns="9" )" + attributes +
           ">" + body + "</tileset>";
}

/// `rows` has a digit for each tile, and a slash between rows.
inline std::string layer(const std::string& name, const std::string& rows, const std::string& body = "",
                         const std::string& attributes = "") {
    std::string data;
    for (const char tile : rows)
        if (tile != '/')
            data.append(data.empty() ? "" : ",") += tile;
    return R"(<layer name=")" + name + R"(" width=")" + std::to_string(std::min(rows.find('/'), rows.size())) +
           R"(" height=")" + std::to_string(std::ranges::count(rows, '/') + 1) + "\" " + attributes + ">" + body +
           R"(<data encoding="csv">)" + data + "</data></layer>";
}

/// An object the size of a tile, on a cell.
inline std::string object(int id, int x, int y, const std::string& attributes = "", const std::string& body = "") {
    return R"(<object id=")" + std::to_string(id) + R"(" x=")" + std::to_string(16 * x) + R"(" y=")" +
           std::to_string(16 * y) + R"(" width="16" height="16" )" + attributes + ">" + body + "</object>";
}

inline std::string objects(const std::string& name, const std::string& body) {
    return R"(<objectgroup name=")" + name + "\">" + body + "</objectgroup>";
}

inline std::string map(int width, int height, const std::string& body,
                       const std::string& grid = R"(orientation="orthogonal" tilewidth="16" tileheight="16")") {
    return R"(<map version="1.8" width=")" + std::to_string(width) + R"(" height=")" + std::to_string(height) + "\" " +
           grid + ">" + body + "</map>";
}

} // namespace waywright::tmx
