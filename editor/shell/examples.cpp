#include "shell/examples.h"

#include <waywright/formats/map_file.h>

#include <QFile>

namespace waywright::editor {

Result<Map> loadExample(const Example& example) {
    QFile file(QString(":/maps/%1.wwmap").arg(example.id));
    Result<LoadedMap> loaded = parseMap(file.open(QIODevice::ReadOnly) ? file.readAll().toStdString() : "");
    return loaded ? Result(std::move(loaded->map)) : loaded.error();
}

} // namespace waywright::editor
