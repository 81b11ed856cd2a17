#include "shell/theme.h"

#include <QSvgRenderer>
#include <QtWidgets>

namespace waywright::editor {
namespace {

QByteArray readResource(const QString& path) {
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

QPalette darkPalette() {
    const QColor text(0xdfe3ea);
    const QColor faint(0x9aa3b2);
    QPalette palette(QColor(0x383e49), QColor(0x272b33));
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, text);
        palette.setColor(QPalette::Disabled, role, QColor(0x646c7a));
    }
    palette.setColor(QPalette::PlaceholderText, faint);
    palette.setColor(QPalette::Base, QColor(0x1e2128));
    palette.setColor(QPalette::AlternateBase, QColor(0x23272e));
    palette.setColor(QPalette::ToolTipBase, QColor(0x1e2128));
    palette.setColor(QPalette::Dark, QColor(0x16181d));
    palette.setColor(QPalette::Mid, QColor(0x3b414d));
    palette.setColor(QPalette::Highlight, QColor(0x2f66a8));
    palette.setColor(QPalette::HighlightedText, Qt::white);
    palette.setColor(QPalette::Link, QColor(0x6fb1ff));
    return palette;
}

} // namespace

void applyTheme() {
    QApplication::setStyle("Fusion");
    QApplication::setPalette(darkPalette());
    QToolTip::setPalette(darkPalette());
    qApp->setStyleSheet(readResource(":/themes/editor.qss"));
    QApplication::setWindowIcon(themedIcon("waywright"));
}

QIcon themedIcon(const QString& name) {
    const QByteArray source = readResource(":/icons/" + name + ".svg");
    QIcon icon;
    if (source.isEmpty())
        return icon;
    for (const auto& [mode, group] :
         {std::pair(QIcon::Normal, QPalette::Active), {QIcon::Disabled, QPalette::Disabled}}) {
        const QColor color = QApplication::palette().color(group, QPalette::ButtonText);
        QSvgRenderer renderer(QByteArray(source).replace("currentColor", color.name().toLatin1()));
        for (const int size : {16, 20, 40, 64}) {
            QPixmap pixmap(size, size);
            pixmap.fill(Qt::transparent);
            QPainter painter(&pixmap);
            renderer.render(&painter);
            painter.end();
            icon.addPixmap(pixmap, mode);
        }
    }
    return icon;
}

} // namespace waywright::editor
