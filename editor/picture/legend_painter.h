#pragma once

#include <waywright/draw/legend.h>

#include <QFont>
#include <QPalette>
#include <QSize>

class QPainter;

namespace waywright::editor {

/// Paints the entries on a card whose bottom left corner is given.
void paintLegend(QPainter& painter, std::span<const draw::LegendEntry> entries, QPoint corner, const QPalette& palette);
/// Paints an entry's sample over the ground's colour, so that it looks as it does on the map.
void paintSwatch(QPainter& painter, const draw::LegendEntry& entry, const QRectF& chip);

/// Returns the size of the card that paintLegend() draws.
QSize legendSize(std::span<const draw::LegendEntry> entries, QFont font);

} // namespace waywright::editor
