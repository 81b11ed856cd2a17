#pragma once

#include <waywright/map/terrain.h>

#include <QIcon>

namespace waywright::editor {

/// Returns resources/icons/NAME.svg, drawn in the current theme's text colour, or a null icon if there is no such file.
QIcon themedIcon(const QString& name);
QIcon terrainIcon(const Terrain& terrain);

} // namespace waywright::editor
