#pragma once

#include <waywright/formats/import.h>

#include <QTreeWidget>

#include <map>

class QComboBox;

namespace waywright::editor {

/// Lists a file's layers and their values, each with its picture, a choice of what it becomes, and why.
class MappingTree : public QTreeWidget {
public:
    /// `onPick` is given the values of the row that becomes current.
    MappingTree(std::function<void(const TerrainRule&)> onChoice,
                std::function<void(const std::vector<ValueRef>&)> onPick);

    void setFile(const ImportedFile& file, const Outcomes& outcomes, std::span<const AgentType> agentTypes);
    void showOutcomes(const Outcomes& outcomes);
    /// Scrolls to a value's row.
    void reveal(ValueRef value);

private:
    void addValues(QTreeWidgetItem* item);
    void addChoice(QTreeWidgetItem* item, const SourceLayer& layer, const SourceValue* value);
    void showOutcomeOf(QTreeWidgetItem* item);
    std::vector<ValueRef> valuesOf(const QTreeWidgetItem* item) const;
    QIcon pictureOf(const SourceValue& value);

    std::function<void(const TerrainRule&)> onChoice_;
    std::optional<ImportedFile> file_;
    Outcomes outcomes_;
    std::vector<AgentType> agentTypes_;
    std::map<std::uint32_t, QImage> pictures_;
};

/// These append items whose user data is the name that a TerrainRule uses.
void addTerrains(QComboBox& box, std::span<const Terrain> terrains);
void addEntityOutcomes(QComboBox& box, std::span<const AgentType> agentTypes);

/// Returns the value's name, followed by its label in the file if that differs.
QString titleOf(const SourceValue& value);

} // namespace waywright::editor
