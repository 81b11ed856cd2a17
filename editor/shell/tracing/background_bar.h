#pragma once

#include "canvas/background_images.h"
#include "tools/tool_box.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QLabel;
class QPushButton;
class QSlider;

namespace waywright::editor {

/// The controls for a map's background images. The bar is visible only while the map has such an image.
class BackgroundBar : public QWidget {
public:
    BackgroundBar(OpenMap& open, ToolBox& tools, BackgroundImages& images);

private:
    /// Returns the selected image, or null if the map has none.
    const Background* chosen() const;
    void toggleTool(const Tool& tool);
    void setOpacity(const char* step, double opacity);
    void cover();
    void remove();
    void followTool();
    void refresh();

    OpenMap& open_;
    ToolBox& tools_;
    const BackgroundImages& images_;
    const Tool* earlierTool_; ///< The tool to restore after moving or scaling an image.
    double shownOpacity_ = Background().opacity;
    SharedList<Background> known_;
    QComboBox* list_;
    QCheckBox* show_;
    QSlider* opacity_;
    QPushButton* move_;
    QPushButton* scale_;
    QPushButton* cover_;
    QLabel* note_;
    std::vector<Subscription> subscriptions_;
};

} // namespace waywright::editor
