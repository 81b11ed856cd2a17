#pragma once

#include <QTreeWidget>
#include <functional>
#include <waywright/formats/import.h>

class QComboBox;

namespace waywright::editor {

/// Lists a file's layers and their values, each with a choice of what it becomes.
class MappingTree : public QTreeWidget {
public:
    /// Choices become rules of the source, and then `onChange` is called.
    MappingTree(Source& source, std::function<void()> onChange);

    void setFile(const ImportedFile& file);

private:
    void addValues(QTreeWidgetItem* item);
    void addChoice(QTreeWidgetItem* item, const SourceLayer& layer, const SourceValue* value);
    void showOutcomes();
    const SourceLayer& layerOf(const QTreeWidgetItem* item) const;

    Source& source_;
    std::function<void()> onChange_;
    std::optional<ImportedFile> file_;
};

/// Adds each terrain, with its colour, and its id as the data.
void addTerrains(QComboBox& box, std::span<const Terrain> terrains);

} // namespace waywright::editor
