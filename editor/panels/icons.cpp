#include "panels/icons.h"

#include "picture/list_painter.h"

#include <QSvgRenderer>
#include <QtWidgets>

namespace waywright::editor {
namespace {

/// Renders an SVG icon at any size, with the palette's text colour in place of `currentColor`.
class ThemedIconEngine : public QIconEngine {
public:
    ThemedIconEngine(QString name, QByteArray source) : name_(std::move(name)), source_(std::move(source)) {}

    QIconEngine* clone() const override { return new ThemedIconEngine(name_, source_); }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State state) override {
        painter->drawPixmap(rect, pixmap(rect.size() * painter->device()->devicePixelRatioF(), mode, state));
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State) override {
        const auto group = mode == QIcon::Disabled ? QPalette::Disabled : QPalette::Active;
        const QString color = QApplication::palette().color(group, QPalette::ButtonText).name();
        const int side = std::min(size.width(), size.height());
        const QString key = name_ + color + QString::number(side);
        QPixmap drawn;
        if (side > 0 && !QPixmapCache::find(key, &drawn)) {
            drawn = QPixmap(side, side);
            drawn.fill(Qt::transparent);
            QPainter painter(&drawn);
            QSvgRenderer(QByteArray(source_).replace("currentColor", color.toLatin1())).render(&painter);
            painter.end();
            QPixmapCache::insert(key, drawn);
        }
        return drawn;
    }

private:
    QString name_;
    QByteArray source_;
};

} // namespace

QIcon themedIcon(const QString& name) {
    QFile file(":/icons/" + name + ".svg");
    return file.open(QIODevice::ReadOnly) ? QIcon(new ThemedIconEngine(name, file.readAll())) : QIcon();
}

QIcon terrainIcon(const Terrain& terrain) {
    QPixmap pixmap(64, 64);
    pixmap.fill(Qt::transparent);
    QPainter painter(&pixmap);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(toQt(colors::grey), 2));
    painter.setBrush(toQt(terrainColor(terrain)));
    painter.drawRoundedRect(QRect(2, 2, 60, 60), 10, 10);
    return pixmap;
}

} // namespace waywright::editor
