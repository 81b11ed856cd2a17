#pragma once

class QSettings;

namespace waywright::editor {

enum class Theme { Dark, Light };

/// Gives the application its style, colours and icon. Call it before making a window, and again to change them.
void applyTheme(Theme theme);
Theme savedTheme(const QSettings& settings);
void saveTheme(QSettings& settings, Theme theme);

} // namespace waywright::editor
