#include "canvas/background_images.h"
#include "panels/panel.h"
#include "shell/dialogs.h"
#include "shell/tracing/backgrounds.h"

#include <waywright/base/text.h>
#include <waywright/map/structure.h>

#include <QtWidgets>

namespace waywright::editor {
namespace {

struct PickedImage {
    std::size_t index = 0;
    QSize pixels;
    Transform toWorld; ///< The transform of the image's surface.
};

std::optional<PickedImage> imageAt(const OpenMap& open, Vec2 point) {
    const SharedList<Background>& backgrounds = open.map().backgrounds;
    for (std::size_t index = backgrounds.size(); index-- > 0;) {
        const auto surface = visibleSurfaceOf(open.posedMap(), backgrounds[index]);
        if (!surface)
            continue;
        const Transform& toWorld = open.posedMap().placed(*surface).toWorld;
        if (const auto pixels = measureImage(backgrounds[index].file);
            pixels && boxOf(backgrounds[index], *pixels).contains(toWorld.unapply(point)))
            return PickedImage{index, *pixels, toWorld};
    }
    return std::nullopt;
}

void outlineImage(draw::DrawList& list, const OpenMap& open, const Pointer& pointer) {
    if (const auto image = imageAt(open, pointer.at))
        list.emplace_back(draw::Layer{.toWorld = image->toWorld})
            .items.emplace_back(draw::Area{{},
                                           {colors::vermilion, 1.5, true},
                                           cornersOf(boxOf(open.map().backgrounds[image->index], image->pixels))});
}

/// Moves a background image with the pointer.
class ImageDrag : public EditGesture {
public:
    ImageDrag(OpenMap& open, const PickedImage& image, Vec2 from)
        : EditGesture(open.document(), "Move Background"), image_(image), from_(from) {}

    Result<> update(const Pointer& pointer) override {
        Map map = transaction.before();
        Background& background = map.backgrounds.edit(image_.index);
        background.position += image_.toWorld.unapply(pointer.at) - image_.toWorld.unapply(from_);
        const Result<> valid = checkBackground(background);
        return valid ? transaction.show(std::move(map)) : valid;
    }

private:
    PickedImage image_;
    Vec2 from_;
};

/// Asks for the real distance between two points of an image, and offers to grow the world to cover the result.
class ScaleDialog : public QDialog {
public:
    ScaleDialog(Map map, const PickedImage& image, double measured)
        : QDialog(QApplication::activeWindow()), map_(std::move(map)), image_(image), measured_(measured) {
        setWindowTitle("Scale the Background");
        distance_->setObjectName("backgroundDistance");
        distance_->setDecimals(3);
        distance_->setRange(0.001, 1e6);
        distance_->setValue(measured);
        grow_->setObjectName("growToBackground");
        grow_->setChecked(true);
        auto* const buttons = makeDialogButtons(*this, QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
        auto* const form = new QFormLayout(this);
        form->addRow("&Distance between the points:", distance_);
        form->addRow(size_);
        form->addRow(grow_);
        form->addRow(buttons);
        setMinimumWidth(420);
        connect(distance_, &QDoubleSpinBox::valueChanged, this, [this] { describe(); });
        describe();
        distance_->selectAll();
    }

    Result<Map> scaledMap() const {
        Map map = map_;
        Result<> done = checkBackground(map.backgrounds.edit(image_.index) = scaled());
        if (const auto range = rangeToCover(map, scaled(), image_.pixels);
            done && range && grow_->isEnabled() && grow_->isChecked())
            done = growWorld(map, *range);
        return done ? Result(std::move(map)) : done.error();
    }

private:
    Background scaled() const {
        Background background = map_.backgrounds[image_.index];
        background.pixelSize *= distance_->value() / measured_;
        return background;
    }

    void describe() {
        const Vec2 size = boxOf(scaled(), image_.pixels).size();
        size_->setText(toQt("The image becomes " + formatNumber(size.x, 1) + " × " + formatNumber(size.y, 1) +
                            " of the map's units."));
        const auto range = rangeToCover(map_, scaled(), image_.pixels);
        const QSize cells = range ? QSize(range->right - range->left, range->bottom - range->top) : QSize();
        const bool fits = range && checkGridSize(cells.width(), cells.height());
        grow_->setEnabled(fits);
        grow_->setVisible(range.has_value());
        grow_->setText(
            fits ? QString("&Grow the world to cover it: %1 × %2 cells").arg(cells.width()).arg(cells.height())
                 : "The world cannot grow large enough to cover it");
    }

    Map map_;
    PickedImage image_;
    double measured_;
    QDoubleSpinBox* distance_ = new QDoubleSpinBox;
    QLabel* size_ = plainLabel("backgroundSize");
    QCheckBox* grow_ = new QCheckBox;
};

/// Measures a distance on an image by two clicks or one drag, and then asks for the scale. It holds a transaction from
/// the start, so that no other edit can remove the image meanwhile.
class ImageRuler : public EditGesture {
public:
    ImageRuler(OpenMap& open, const PickedImage& image, Vec2 from)
        : EditGesture(open.document(), "Scale Background"), image_(image), line_{from, from} {}

    Result<> update(const Pointer& pointer) override {
        line_.b = pointer.at;
        isLongEnough_ = distance(line_.a, line_.b) > cornerPixels * pointer.pixel;
        return {};
    }
    Next press(const Pointer& pointer) override { return pointer.secondary ? Next::Cancel : Next::Continue; }
    Next release(const Pointer&) override { return isLongEnough_ ? Next::Finish : Next::Continue; }

    void finish() override {
        if (!isLongEnough_)
            return;
        ScaleDialog dialog(transaction.before(), image_, distance(line_.a, line_.b));
        if (dialog.exec() != QDialog::Accepted)
            return;
        const Result<Map> map = dialog.scaledMap();
        if (const Result<> shown = map ? transaction.show(*map) : map.error(); !shown)
            showError(dialog.parentWidget(), "The image was not scaled.", shown.error());
        transaction.commit();
    }

    void draw(draw::DrawList& list, const Pointer& pointer) const override {
        const draw::Stroke stroke{colors::vermilion, 2};
        list.emplace_back().items = {
            draw::Lines{stroke, {line_}}, draw::Discs{{}, stroke, 5 * pointer.pixel, {line_.a, line_.b}},
            draw::Label{(line_.a + line_.b) / 2, formatNumber(distance(line_.a, line_.b), 2), 14}};
    }

private:
    PickedImage image_;
    Segment line_;
    bool isLongEnough_ = false;
};

template <class Kind>
std::unique_ptr<Gesture> pressOnImage(OpenMap& open, const Pointer& pointer) {
    const auto image = pointer.secondary ? std::nullopt : imageAt(open, pointer.at);
    return image ? std::make_unique<Kind>(open, *image, pointer.at) : nullptr;
}

} // namespace

const Tool moveBackgroundTool{.id = "move-background",
                              .name = "Move Background",
                              .hint = "Drag the image into place.",
                              .press = pressOnImage<ImageDrag>,
                              .preview = outlineImage};

const Tool scaleBackgroundTool{.id = "scale-background",
                               .name = "Scale Background",
                               .hint = "Click two points of the image whose distance you know, then type it.",
                               .press = pressOnImage<ImageRuler>,
                               .preview = outlineImage};

} // namespace waywright::editor
