#include <waywright/base/result.h>

namespace waywright {

std::string Error::message() const {
    std::string text;
    for (const std::string* part : {&file, &place, &cause}) {
        if (!text.empty() && !part->empty())
            text += ": ";
        text += *part;
    }
    return text;
}

} // namespace waywright
