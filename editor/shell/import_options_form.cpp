#include "shell/import_options_form.h"

#include "panels/panel.h"

#include <QComboBox>
#include <QDoubleSpinBox>

namespace waywright::editor {
namespace {

QDoubleSpinBox* makeOptionNumber(const char* name, double min, double value) {
    auto* const box = new QDoubleSpinBox;
    box->setObjectName(name);
    box->setRange(min, 1e6);
    box->setValue(value);
    box->setKeyboardTracking(false);
    return box;
}

} // namespace

void addReadingOptions(QFormLayout& form, const ImportedFile& file, Source& source,
                       const std::function<void()>& readAgain) {
    const auto addChoice = [&](const QString& label, const char* name, const QStringList& items, qsizetype current,
                               const std::function<void(int)>& choose) {
        auto* const box = new QComboBox;
        box->setObjectName(name);
        box->addItems(items);
        box->setCurrentIndex(std::max(0, static_cast<int>(current)));
        QObject::connect(box, &QComboBox::activated, box, [choose, readAgain](int index) {
            choose(index);
            readAgain();
        });
        form.addRow(label, box);
    };
    QStringList levels{"All"};
    for (const std::string& level : file.levels())
        levels << toQt(level);
    if (levels.size() > 2)
        addChoice("&Level:", "level", levels, levels.indexOf(toQt(source.level)),
                  [&source, levels](int index) { source.level = index == 0 ? "" : levels[index].toStdString(); });
    if (const auto zeroIsOpen = file.zeroIsOpen())
        addChoice("&0 means:", "zero", {"A wall", "Open ground"}, *zeroIsOpen ? 1 : 0, [&source](int index) {
            source.zeroIsOpen = index == 1;
            source.rules.clear();
            source.guesses.clear();
        });
    const std::optional<double> cellPixels = file.cellPixels();
    if (!cellPixels)
        return;
    QDoubleSpinBox* const height = makeOptionNumber("white", -1e6, source.height.value_or(10));
    QDoubleSpinBox* const pixels = makeOptionNumber("cell-pixels", 1, *cellPixels);
    height->setEnabled(source.height.has_value());
    addChoice("&Read as:", "reading", {"Terrain, by colour", "Heights, by brightness"}, source.height ? 1 : 0,
              [&source, height](int index) {
                  source.height = index == 1 ? std::optional(height->value()) : std::nullopt;
                  height->setEnabled(index == 1);
              });
    const auto addNumber = [&](const QString& label, QDoubleSpinBox* box, std::optional<double>& target) {
        QObject::connect(box, &QDoubleSpinBox::valueChanged, box, [&target, readAgain](double value) {
            target = value;
            readAgain();
        });
        form.addRow(label, box);
    };
    addNumber("&Pixels in a cell's side:", pixels, source.cellPixels);
    addNumber("&Height of white:", height, source.height);
}

} // namespace waywright::editor
