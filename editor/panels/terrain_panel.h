#pragma once

#include "panels/panel.h"

namespace waywright::editor {

/// Lists the terrains, and chooses the one to paint with.
class TerrainPanel : public Panel {
public:
    explicit TerrainPanel(OpenMap& openMap);

private:
    void refresh(Change change) final;

    QListWidget* palette_;
    std::vector<Terrain> listed_;
};

} // namespace waywright::editor
