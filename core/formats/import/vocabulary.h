#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <string_view>
#include <vector>

/// The words by which games name their layers, tiles and objects.
namespace waywright::formats {

/// What a name suggests. If a name has words of several categories, the earliest one here wins.
enum class Category {
    Trigger,   ///< Camera bounds, triggers, spawn points.
    Effect,    ///< Shadows and skies.
    NonSolid,  ///< The name says that it does not collide.
    Collision, ///< A collision layer, in which a game marks everything that blocks.
    Solid,     ///< The name says that it blocks, though other things may block too.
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

inline bool isAmong(Category category, std::initializer_list<Category> categories) {
    return std::ranges::find(categories, category) != categories.end();
}

inline bool blocks(Category category) {
    return isAmong(category, {Category::Collision, Category::Solid, Category::Wall});
}

/// A name and its category.
struct ClassifiedName {
    Category category = Category::None;
    bool isAmbiguous = false; ///< Its words disagree, as in "wall tops".
    std::string name;
};

/// Splits a name into lower-case, singular words: "stone" and "wall" for "StoneWalls_02".
std::vector<std::string> wordsOf(std::string_view name);
/// Whether a word is in a list of words that are separated by spaces.
bool isListed(std::string_view word, std::string_view list);
bool hasAnyOf(std::span<const std::string> words, std::string_view list);

ClassifiedName classifyName(std::string_view name);
/// Classifies the first name that has a category, unless a later name says more clearly what blocks.
ClassifiedName classifyName(std::span<const std::string> names);
/// Whether a layer's name is one that its editor gave it, such as "Tile Layer 2".
bool isDefaultName(std::string_view name);
/// Whether a property's name is about blocking and nothing else: "isSolid", but not "wallColour".
bool isOnlyAboutBlocking(std::string_view name);

} // namespace waywright::formats
