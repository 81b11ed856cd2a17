#pragma once

#include <QIcon>

namespace waywright::editor {

/// Gives the application its style, colours and icon. Call it before making a window.
void applyTheme();
/// The icon resources/icons/NAME.svg, in the theme's text colour.
QIcon themedIcon(const QString& name);

} // namespace waywright::editor
