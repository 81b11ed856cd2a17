#include "canvas/background_images.h"
#include "panels/panel.h"
#include "shell/dialogs.h"
#include "shell/tracing/backgrounds.h"
#include "tools/tool_box.h"

#include <waywright/base/text.h>

#include <QtWidgets>

namespace waywright::editor {
namespace {

bool isForImages(const Tool& tool) {
    return &tool == &moveBackgroundTool || &tool == &scaleBackgroundTool;
}

/// The controls for a map's background images. The bar is visible only while the map has such an image.
class BackgroundBar final : public QWidget {
public:
    BackgroundBar(OpenMap& open, ToolBox& tools, BackgroundImages& images)
        : open_(open), tools_(tools), images_(images), earlierTool_(&tools.tool()), list_(makeChoice("backgrounds")),
          show_(makeCheckBox("showBackground", "Show")), opacity_(new QSlider(Qt::Horizontal)),
          move_(makeButton("moveBackground", "Move", [this] { toggleTool(moveBackgroundTool); })),
          scale_(makeButton("scaleBackground", "Set Scale", [this] { toggleTool(scaleBackgroundTool); })),
          cover_(makeButton("coverBackground", "Grow World", [this] { cover(); })),
          note_(plainLabel("backgroundNote")) {
        setObjectName("backgroundBar");
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        list_->setFixedWidth(160);
        opacity_->setObjectName("backgroundOpacity");
        opacity_->setRange(0, 100);
        opacity_->setFixedWidth(100);
        opacity_->setFocusPolicy(Qt::TabFocus);
        opacity_->setToolTip("Opacity");
        opacity_->setAccessibleName("Opacity");
        move_->setCheckable(true);
        move_->setToolTip(toQt(moveBackgroundTool.hint));
        scale_->setCheckable(true);
        scale_->setToolTip(toQt(scaleBackgroundTool.hint));
        cover_->setToolTip("Add cells until the world covers the image.");
        note_->setMinimumWidth(1);
        auto* const row = new QHBoxLayout(this);
        row->setContentsMargins(10, 0, 6, 4);
        row->setSpacing(8);
        addWidgets(*row, {new QLabel("Background"), list_, show_, opacity_, scale_, move_, cover_,
                          makeButton("removeBackground", "Remove", [this] { remove(); })});
        row->addWidget(note_, 1);

        connect(list_, &QComboBox::activated, this, [this] { refresh(); });
        connect(show_, &QCheckBox::clicked, this,
                [this](bool on) { setOpacity(on ? "Show Background" : "Hide Background", on ? shownOpacity_ : 0); });
        connect(opacity_, &QSlider::valueChanged, this, [this](int percent) { setOpacity(nullptr, percent / 100.0); });
        subscriptions_ = {open.subscribe([this](Change change) {
                              if (change == Change::History || change == Change::View)
                                  refresh();
                          }),
                          tools.chosen.subscribe([this] { followTool(); }),
                          images.loaded.subscribe([this] { refresh(); })};
        refresh();
    }

private:
    /// Returns the selected image, or null if the map has none.
    const Background* chosen() const {
        const int row = list_->currentIndex();
        return row >= 0 && row < std::ssize(open_.map().backgrounds) ? &open_.map().backgrounds[row] : nullptr;
    }

    void toggleTool(const Tool& tool) { tools_.choose(&tools_.tool() == &tool ? *earlierTool_ : tool); }

    void setOpacity(const char* step, double opacity) {
        tools_.cancel();
        if (!chosen())
            return;
        Map map = open_.map();
        map.backgrounds.edit(list_->currentIndex()).opacity = opacity;
        Document& document = open_.document();
        if (!(step ? document.edit(step, std::move(map)) : document.editMerged("Background Opacity", std::move(map))))
            refresh();
    }

    void cover() {
        tools_.cancel();
        const Result<QSize> pixels = chosen() ? measureImage(chosen()->file) : Error{};
        const auto range = pixels ? rangeToCover(open_.map(), *chosen(), *pixels) : std::nullopt;
        if (!range)
            return;
        Map map = open_.map();
        Result<> done = growWorld(map, *range);
        if (done)
            done = open_.document().edit("Grow World", std::move(map));
        if (!done)
            showError(this, "The world cannot grow that large.", done.error());
    }

    void remove() {
        tools_.cancel();
        if (!chosen())
            return;
        Map map = open_.map();
        map.backgrounds.erase(list_->currentIndex());
        if (!open_.document().edit("Remove Background", std::move(map)))
            refresh();
    }

    void followTool() {
        if (!isForImages(tools_.tool()))
            earlierTool_ = &tools_.tool();
        refresh();
    }

    void refresh() {
        const SharedList<Background>& backgrounds = open_.map().backgrounds;
        const SharedList<Background> before = std::exchange(known_, backgrounds);
        bool isRescaled = false;
        if (before != backgrounds) {
            // Select the image that was added or changed last.
            int row = std::min(list_->currentIndex(), static_cast<int>(backgrounds.size()) - 1);
            list_->clear();
            for (std::size_t index = 0; index < backgrounds.size(); ++index) {
                list_->addItem(fromPath(std::filesystem::path(backgrounds[index].file).filename()));
                if (index >= before.size() || before[index] != backgrounds[index])
                    row = static_cast<int>(index);
                isRescaled |=
                    before.size() == backgrounds.size() && before[index].pixelSize != backgrounds[index].pixelSize;
            }
            list_->setCurrentIndex(std::max(row, 0));
        }
        // Switch tools later, because this may be called while a gesture is finishing.
        if (isForImages(tools_.tool()) &&
            (backgrounds.empty() || (isRescaled && &tools_.tool() == &scaleBackgroundTool)))
            QTimer::singleShot(0, this, [this, tool = &tools_.tool()] {
                if (&tools_.tool() == tool)
                    tools_.choose(*earlierTool_);
            });
        const Background* background = chosen();
        if (!background)
            return hide();
        if (parentWidget())
            show();
        if (background->opacity > 0)
            shownOpacity_ = background->opacity;
        const QSignalBlocker blocker(opacity_);
        opacity_->setValue(qRound(100 * background->opacity));
        show_->setChecked(background->opacity > 0);
        list_->setToolTip(literalTip(fromPath(background->file)));
        move_->setChecked(&tools_.tool() == &moveBackgroundTool);
        scale_->setChecked(&tools_.tool() == &scaleBackgroundTool);
        const Result<QSize> pixels = measureImage(background->file);
        cover_->setEnabled(pixels && rangeToCover(open_.map(), *background, *pixels));

        std::string note;
        const std::string error = images_.errorOf(background->file);
        for (QWidget* control : std::initializer_list<QWidget*>{show_, opacity_, scale_, move_, cover_})
            control->setVisible(error.empty() && surfaceOf(open_.posedMap(), *background));
        if (!error.empty())
            note = "Not shown: " + error + ".";
        else if (!surfaceOf(open_.posedMap(), *background))
            note = "Not shown: there is no surface " + inQuotes(background->surface) + ".";
        else if (background->opacity > 0 && !visibleSurfaceOf(open_.posedMap(), *background))
            note = "Its surface is not in view.";
        else if (scale_->isChecked())
            note = "Click two points on it.";
        else if (!background->surface.empty())
            note = "On " + inQuotes(background->surface);
        note_->setText(toQt(note));
        note_->setToolTip(note.empty() ? QString() : literalTip(toQt(note)));
    }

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

} // namespace

QWidget* makeBackgroundBar(OpenMap& open, ToolBox& tools, BackgroundImages& images) {
    return new BackgroundBar(open, tools, images);
}

} // namespace waywright::editor
