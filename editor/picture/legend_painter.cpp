#include "picture/legend_painter.h"

#include "picture/list_painter.h"

#include <waywright/base/text.h>

#include <QPainter>

#include <algorithm>

namespace waywright::editor {
namespace {

constexpr int margin = 8;
constexpr int chipWidth = 25;
constexpr int scaleHeight = 26;
constexpr int fontPixels = 11;

/// Paints a colour gradient with its minimum, middle and maximum values below.
void paintScale(QPainter& painter, const draw::LegendEntry& entry, const QRect& area) {
    const QRectF bar(area.left(), area.top(), area.width(), 9);
    QLinearGradient gradient(bar.topLeft(), bar.topRight());
    for (std::size_t stop = 0; stop < entry.colors.size(); ++stop)
        gradient.setColorAt(static_cast<double>(stop) / static_cast<double>(entry.colors.size() - 1),
                            toQt(entry.colors[stop]));
    painter.fillRect(bar, toQt(terrainColor({.id = "ground"})));
    painter.fillRect(bar, gradient);
    for (const auto& [fraction, side] : {std::pair(0.0, Qt::AlignLeft), {0.5, Qt::AlignHCenter}, {1.0, Qt::AlignRight}})
        painter.drawText(area.adjusted(0, 10, 0, 0), static_cast<int>(side | Qt::AlignTop),
                         QString::fromStdString(formatNumber(fraction * entry.high)));
}

} // namespace

void paintSwatch(QPainter& painter, const draw::LegendEntry& entry, const QRectF& chip) {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(toQt(terrainColor({.id = "ground"})));
    painter.drawRoundedRect(chip, 2, 2);
    const QColor first = toQt(entry.colors.front());
    if (entry.swatch == draw::Swatch::Fill) {
        const double width = chip.width() / static_cast<double>(entry.colors.size());
        QRectF part(chip.topLeft(), QSizeF(width, chip.height()));
        for (const Color color : entry.colors) {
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

QSize legendSize(std::span<const draw::LegendEntry> entries, QFont font) {
    font.setPixelSize(fontPixels);
    const QFontMetrics metrics(font);
    QSize size;
    size.setHeight(0);
    for (const draw::LegendEntry& entry : entries) {
        const bool isScale = entry.swatch == draw::Swatch::Scale;
        size.setWidth(std::max(size.width(), metrics.horizontalAdvance(QString::fromStdString(entry.text)) +
                                                 (isScale ? 0 : chipWidth + margin)));
        size.rheight() += metrics.height() + 4 + (isScale ? scaleHeight : 0);
    }
    return size + QSize(2 * margin, 2 * margin);
}

void paintLegend(QPainter& painter, std::span<const draw::LegendEntry> entries, QPoint corner,
                 const QPalette& palette) {
    if (entries.empty())
        return;
    QFont font = painter.font();
    font.setPixelSize(fontPixels);
    painter.setFont(font);
    const int rowHeight = painter.fontMetrics().height() + 4;
    QRect card({}, legendSize(entries, font));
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
        if (entry.swatch == draw::Swatch::Scale) {
            painter.drawText(row, Qt::AlignVCenter, QString::fromStdString(entry.text));
            paintScale(painter, entry, QRect(row.left(), row.bottom() + 2, card.width() - 2 * margin, scaleHeight));
            row.translate(0, rowHeight + scaleHeight);
            continue;
        }
        paintSwatch(painter, entry, QRectF(row.left(), row.center().y() - 5, chipWidth, 12));
        painter.drawText(row.adjusted(chipWidth + margin, 0, 0, 0), Qt::AlignVCenter,
                         QString::fromStdString(entry.text));
        row.translate(0, rowHeight);
    }
}

} // namespace waywright::editor
