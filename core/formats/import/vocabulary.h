#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <string_view>
#include <vector>

/// The words by which games name their layers, tiles and objects.
namespace waywright::formats {

/// What a name suggests. Where it has several of these words, the earliest here wins.
enum class Sense {
    Trigger,   ///< Camera bounds, triggers, spawn points.
    Effect,    ///< Shadows and skies.
    Harmless,  ///< Said not to collide.
    Collision, ///< The one place where a game marks what blocks.
    Solid,     ///< Said to block, as other things may.
    Walkable,
    Overhead,
    Decor,
    Passage, ///< A bridge or a ladder, which leads over what blocks.
    Door,
    Wall,
    Shallows,
    Water,
    Hazard, ///< Lava or a pit, which is best avoided whether or not it blocks.
    Actor,  ///< Something that moves, is picked up or only marks a place.
    Street,
    Footpath,
    Floor,
    Prop,     ///< Trees and furniture, which block in some games.
    Material, ///< Grass or stone: a floor from above, but solid in a side view.
    None,
};

inline bool isAmong(Sense sense, std::initializer_list<Sense> senses) {
    return std::ranges::find(senses, sense) != senses.end();
}

struct NameSense {
    Sense sense = Sense::None;
    bool isMixed = false; ///< Its words disagree, as in "wall tops".
    std::string name;
};

/// The lower-case, singular words of a name: "stone" and "wall" for "StoneWalls_02".
std::vector<std::string> wordsOf(std::string_view name);
/// `list` has spaces between its words.
bool isListed(std::string_view word, std::string_view list);
bool hasAnyOf(std::span<const std::string> words, std::string_view list);

NameSense senseOf(std::string_view name);
/// Of the first name that has one, unless a later name is plainer about what blocks.
NameSense senseOf(std::span<const std::string> names);
/// Whether a layer's name is one that its editor gave it, such as "Tile Layer 2".
bool isDefaultName(std::string_view name);
/// Whether a property's name is about blocking and nothing else: "isSolid", but not "wallColour".
bool isOnlyAboutBlocking(std::string_view name);

} // namespace waywright::formats
