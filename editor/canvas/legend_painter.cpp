#include "canvas/legend_painter.h"

#include "canvas/list_painter.h"

#include <QPainter>

namespace waywright::editor {

void paintSwatch(QPainter& painter, const draw::LegendEntry& entry, const QRectF& chip) {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(toQt(draw::terrainColor({.id = "ground"})));
    painter.drawRoundedRect(chip, 2, 2);
    const QColor first = toQt(entry.colors.front());
    if (entry.swatch == draw::Swatch::Fill) {
        const double width = chip.width() / static_cast<double>(entry.colors.size());
        QRectF part(chip.topLeft(), QSizeF(width, chip.height()));
        for (const draw::Color color : entry.colors) {
            painter.fillRect(part, toQt(color));
            part.translate(width, 0);
        }
    } else if (entry.swatch == draw::Swatch::Dot) {
        painter.setBrush(first);
        painter.drawEllipse(chip.center(), 3.5, 3.5);
    } else {
        painter.setPen(QPen(first, 2, entry.swatch == draw::Swatch::Dashes ? Qt::DotLine : Qt::SolidLine));
        painter.drawLine(QLineF(chip.left() + 3, chip.center().y(), chip.right() - 3, chip.center().y()));
    }
    painter.restore();
}

void paintLegend(QPainter& painter, std::span<const draw::LegendEntry> entries, QPoint corner,
                 const QPalette& palette) {
    if (entries.empty())
        return;
    constexpr int margin = 8;
    constexpr int chipWidth = 25;
    QFont font = painter.font();
    font.setPixelSize(11);
    painter.setFont(font);
    const int rowHeight = painter.fontMetrics().height() + 4;
    int textWidth = 0;
    for (const draw::LegendEntry& entry : entries)
        textWidth = std::max(textWidth, painter.fontMetrics().horizontalAdvance(QString::fromStdString(entry.text)));

    QRect card(0, 0, chipWidth + textWidth + 3 * margin, static_cast<int>(entries.size()) * rowHeight + 2 * margin);
    card.moveBottomLeft(corner);
    QColor plate = palette.color(QPalette::Window);
    plate.setAlphaF(0.93F);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(plate);
    painter.drawRoundedRect(card, 6, 6);

    painter.setPen(palette.color(QPalette::WindowText));
    QRect row(card.left() + margin, card.top() + margin, card.width(), rowHeight);
    for (const draw::LegendEntry& entry : entries) {
        paintSwatch(painter, entry, QRectF(row.left(), row.center().y() - 5, chipWidth, 12));
        painter.drawText(row.adjusted(chipWidth + margin, 0, 0, 0), Qt::AlignVCenter,
                         QString::fromStdString(entry.text));
        row.translate(0, rowHeight);
    }
}

} // namespace waywright::editor
