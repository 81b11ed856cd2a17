#include "shell/theme.h"

#include <QtWidgets>

namespace waywright::editor {
namespace {

/// The colours of a theme, each as 0xRRGGBB.
struct Scheme {
    QRgb window, button, base, alternate, backdrop, line, text, faint, disabled, highlight, highlighted, link, warning,
        warningText;
};

constexpr Scheme dark{0x272b33, 0x383e49, 0x1e2128, 0x23272e, 0x16181d, 0x3b414d, 0xdfe3ea,
                      0x9aa3b2, 0x646c7a, 0x2f66a8, 0xffffff, 0x6fb1ff, 0x43301f, 0xffd9b0};
constexpr Scheme light{0xf1f2f5, 0xfafbfc, 0xffffff, 0xf6f7f9, 0xc9cdd5, 0xd8dbe2, 0x1f242c,
                       0x5c6573, 0xa6acb7, 0xbcd8f7, 0x10151c, 0x1766c2, 0xfdebd5, 0x5f3306};

QPalette paletteOf(const Scheme& scheme) {
    QPalette palette(scheme.button, scheme.window);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, scheme.text);
        palette.setColor(QPalette::Disabled, role, scheme.disabled);
    }
    palette.setColor(QPalette::PlaceholderText, scheme.faint);
    palette.setColor(QPalette::Base, scheme.base);
    palette.setColor(QPalette::AlternateBase, scheme.alternate);
    palette.setColor(QPalette::ToolTipBase, scheme.base);
    palette.setColor(QPalette::Dark, scheme.backdrop);
    palette.setColor(QPalette::Mid, scheme.line);
    palette.setColor(QPalette::Highlight, scheme.highlight);
    palette.setColor(QPalette::HighlightedText, scheme.highlighted);
    palette.setColor(QPalette::Link, scheme.link);
    return palette;
}

QString styleSheetOf(const Scheme& scheme) {
    QFile file(":/themes/editor.qss");
    QString styleSheet = file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    for (const auto& [name, color] :
         {std::pair("@faint", scheme.faint), {"@warningText", scheme.warningText}, {"@warning", scheme.warning}})
        styleSheet.replace(name, QColor(color).name());
    return styleSheet;
}

} // namespace

void applyTheme(Theme theme) {
    const Scheme& scheme = theme == Theme::Dark ? dark : light;
    // Clear the style sheet first, or styled widgets would keep their old palette.
    qApp->setStyleSheet({});
    QApplication::setStyle("Fusion");
    QApplication::setPalette(paletteOf(scheme));
    QToolTip::setPalette(paletteOf(scheme));
    qApp->setStyleSheet(styleSheetOf(scheme));
    QApplication::setWindowIcon(QIcon(":/icons/waywright.svg"));
}

Theme savedTheme(const QSettings& settings) {
    return settings.value("window/theme") == "light" ? Theme::Light : Theme::Dark;
}

void saveTheme(QSettings& settings, Theme theme) {
    settings.setValue("window/theme", theme == Theme::Light ? "light" : "dark");
}

} // namespace waywright::editor
