#pragma once

#include <QWidget>
#include <waywright/map/map.h>

namespace waywright::editor {

/// Shows what an import would make: the world's terrain, shapes and portals, and the source's art if asked.
class ImportPreview : public QWidget {
public:
    ImportPreview();

    void setMap(const Map& map);
    void setArt(QImage art);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void paintMap(QPainter& painter) const;

    Map map_ = Map::blank(1, 1);
    QImage cells_;
    QImage art_;
};

QColor colorOf(const Terrain& terrain);

} // namespace waywright::editor
