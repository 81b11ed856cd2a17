#pragma once

#include "edits/properties.h"
#include "panels/game_data_editor.h"
#include "panels/panel.h"

class QTableWidget;

namespace waywright::editor {

/// Edits the properties that the selected entities share. With no selection, it edits the world and the map's game
/// data.
class PropertiesPanel : public Panel {
public:
    explicit PropertiesPanel(OpenMap& openMap);

private:
    void refresh(Change change) override;
    QWidget* makeEditor(const Property& property);
    void showProperties();
    void showKeys();
    void setValue(std::string_view id, const QString& value);
    void setKey(int row, int field, const QString& text);
    std::optional<SurfaceIndex> movingObject() const;

    QLabel* heading_;
    QFormLayout* form_;
    QLabel* errorLabel_;
    QWidget* floors_;
    QLabel* keysHeading_;
    QTableWidget* keys_;
    GameDataEditor* data_;
    QLabel* help_;
    std::uint64_t shownRevision_ = 0;
    EntityRefs things_;
    std::vector<std::pair<std::string_view, QWidget*>> editors_;
};

} // namespace waywright::editor
