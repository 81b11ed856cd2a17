#pragma once

#include <waywright/map/terrain.h>

#include <QIcon>

namespace waywright::editor {

/// The icon resources/icons/NAME.svg. It is drawn at any size, in the text colour of the theme in force. Null if there
/// is no such file.
QIcon themedIcon(const QString& name);
QIcon terrainIcon(const Terrain& terrain);

} // namespace waywright::editor
