#pragma once

#include "panels/panel.h"

class QListWidget;

namespace waywright::editor {

/// The terrain palette and the brush.
class TerrainPanel : public Panel {
public:
    explicit TerrainPanel(OpenMap& openMap);

private:
    void refresh(Change change) final;

    QDoubleSpinBox* brushSize_;
    QListWidget* palette_;
    std::vector<Terrain> listed_;
};

/// A square of a terrain's colour.
QIcon terrainIcon(const Terrain& terrain);

} // namespace waywright::editor
